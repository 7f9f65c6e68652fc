-- When every change carries its whole row, the last event under a key decides that key.
<@createScratch/>
SELECT
  ${colList(table.key, "_key", "e.")},
  ${colList(table.columns, "_new", "c.")},
  (e.kind <> 'leave') AS is_live
FROM (SELECT * FROM ${scratch.name("events")} WHERE is_last) e
JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
