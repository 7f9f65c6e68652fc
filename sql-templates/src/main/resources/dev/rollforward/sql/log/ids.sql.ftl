-- Lists a partition's ids in order, to find out whether the records that it lost are back.
SELECT record_id
FROM ${rowsOf(partition)}
ORDER BY record_id
LIMIT ${limit}
