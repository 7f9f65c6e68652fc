-- The newest changes under the wanted key, and truncates. If the row came to this key by a key change, only those before it are wanted.
WITH <@changes/>,
order_limit AS (
  SELECT COALESCE(MIN(replay_rank), '~') AS rank_limit FROM changes JOIN ${wanted} wanted ON wanted.order_limit = changes.source_order
)
SELECT ${images(table.key)}${images(table.attributes)}before_nulls, after_nulls, sends_all,
  (${isKeyChange()}) AS moves_row, optype, record_id, readtime, source_order, replay_rank
FROM changes
WHERE replay_rank < (SELECT MAX(rank_limit) FROM order_limit)
ORDER BY replay_rank DESC
LIMIT ${limit}
