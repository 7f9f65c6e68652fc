-- Selects one change, to show in a message.
SELECT ${colList(table.key, "_new")}, optype, record_id
FROM ${distinctChanges()}
WHERE readtime = '${time}'
ORDER BY record_id ${direction}
LIMIT 1
