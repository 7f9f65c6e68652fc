-- Columns are written by position, and added columns come last in the table.
<@overwrite>
SELECT ${names?map(name -> quote(name))?join(", ")} FROM (
${query}
) in_settings_order
</@overwrite>
