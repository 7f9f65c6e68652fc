-- The first changes of each kind of which the log cannot say for sure whether, or where, they are to be applied.
WITH doubts AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY doubt ORDER BY source_order) AS place, COUNT(*) OVER (PARTITION BY doubt) AS total
  FROM ${scratch.name("repeats")}
  WHERE doubt IS NOT NULL AND readtime >= '${dayStart}'
)
SELECT ${colList(table.key, "_before")}, record_id, readtime, doubt, place, total FROM doubts WHERE place <= ${samples}
