-- The newest changes under the wanted key, and truncates.
SELECT
<#list table.key as k>
  ${col(k, "_old")}, ${col(k, "_new")},
</#list>
<#list table.attributes as a>
  ${col(a, "_old")}, ${col(a, "_new")},
</#list>
  old_nulls, new_nulls, sends_all, is_key_change, optype, record_id, readtime, replay_order
FROM ${distinctChanges()}
WHERE replay_order < (SELECT MAX(order_limit) FROM ${wanted})
ORDER BY replay_order DESC
LIMIT ${limit}
