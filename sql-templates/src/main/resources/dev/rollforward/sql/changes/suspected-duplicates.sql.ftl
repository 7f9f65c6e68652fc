-- The first duplicate candidates that were applied, although they may have been resent.
SELECT ${colList(table.key, "_old")}, record_id, readtime, replay_order, COUNT(*) OVER (PARTITION BY is_resent) AS total
FROM ${scratch.name("repeats")}
WHERE NOT is_resent AND readtime >= '${since}'
ORDER BY replay_order
LIMIT ${samples}
