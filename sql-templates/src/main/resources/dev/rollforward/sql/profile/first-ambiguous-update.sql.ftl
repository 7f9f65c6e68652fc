-- The first update whose NULL could mean either "unchanged" or "set to NULL".
WITH records AS (
<@records><@ambiguousColumn/></@records>
)
SELECT ${colList(table.key, "_after")}, record_id, readtime, ambiguous_column, ${orderText()} AS replay_order
FROM records
WHERE ambiguous_column <> ''
ORDER BY replay_order
LIMIT 1
