-- The first breaks of each kind.
SELECT *
FROM (
  SELECT b.*, ROW_NUMBER() OVER (PARTITION BY violation ORDER BY event_order) AS place
  FROM ${scratch.name("breaks")} b
) numbered
WHERE place <= ${samples}
ORDER BY event_order
LIMIT ${3 * samples}
