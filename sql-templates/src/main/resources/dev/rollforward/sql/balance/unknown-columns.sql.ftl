-- Finds the rows whose unsent columns are unknown, because the load may already hold their key change.
-- Example: the log moves oid 1 to 2, but the load has the row under 2, so nothing can be copied from 1.
SELECT ${colList(table.key, "_new", "f.")}, c.record_id, c.readtime, f.unsent_column, e.event_order
FROM (
<@allEvents byRow=true/>
) e
JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
LEFT OUTER JOIN ${scratch.name("existence_violations")} s ON s.event_order = e.event_order
JOIN (
  SELECT
    ${colList(table.key, "_new")},
    row_id,
    CASE
      WHEN NOT is_live THEN ''
<#list table.attributes as a>
      WHEN NOT ${col(a, "_sent")} THEN ${text(a.name)}
</#list>
      ELSE ''
    END AS unsent_column
  FROM (
<@allPartialRows/>
  ) folded
) f ON f.row_id = e.row_id
WHERE f.unsent_column <> '' AND c.readtime <= '${overlapEnd}'
  AND (COALESCE(s.in_overlap, FALSE) OR (e.kind = 'leave' AND NOT e.is_last))
ORDER BY event_order
LIMIT ${samples}
