<@touchedKeys/>
