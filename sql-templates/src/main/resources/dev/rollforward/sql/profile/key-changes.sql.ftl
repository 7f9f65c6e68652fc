<#assign key = colList(table.key, "_key")>
-- Counts the keys that rows both enter and leave. Only at such keys can two rows collide, or key changes form a chain.
WITH <@events/>,
collided AS (
  SELECT readtime FROM events WHERE kind <> 'stay' GROUP BY ${key}, readtime
  HAVING MIN(CASE WHEN kind = 'enter' THEN ${orderText()} END) < MAX(CASE WHEN kind = 'leave' THEN ${orderText()} END)
),
passed_through AS (
  SELECT ${countOf("kind = 'leave'")} AS departures FROM events WHERE ${movesRow()} GROUP BY ${key} HAVING ${countOf("kind = 'enter'")} > 0
)
SELECT (SELECT COUNT(*) FROM collided) AS collisions, COALESCE(SUM(departures), 0) AS chained_key_changes
FROM passed_through
