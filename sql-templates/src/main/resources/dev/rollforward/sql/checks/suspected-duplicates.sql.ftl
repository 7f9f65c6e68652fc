-- The first repeats that were applied, although they may have been resent.
SELECT ${colList(table.key, "_before")}, record_id, readtime, source_order, COUNT(*) OVER (PARTITION BY is_suspected) AS total
FROM ${scratch.name("repeats")}
WHERE is_suspected AND readtime >= '${dayStart}'
ORDER BY source_order
LIMIT ${samples}
