-- The first changes that make the row count wrong.
SELECT ${colList(table.key, "_key")}, record_id, readtime, optype, kind, is_key_change, event_order
FROM ${scratch.name("existence_violations")}
WHERE NOT in_overlap
ORDER BY event_order
LIMIT ${samples}
