-- Selects one change, to show in a message.
WITH <@changes/>
SELECT ${colList(table.key, "_after")}, optype, record_id
FROM changes
WHERE readtime = '${time}'<#if shape.resends> AND clock_rank IS NOT NULL</#if>
ORDER BY record_id ${direction}
LIMIT 1
