-- Keys that the snapshot holds more than once.
SELECT ${colList(table.key, "_key")}, COUNT(*) AS copies
FROM (SELECT <#list table.key as k>${col(k)} AS ${col(k, "_key")}<#sep>, </#list> FROM ${rowsOf(snapshot)}) s
GROUP BY ${colList(table.key, "_key")}
HAVING COUNT(*) > 1
ORDER BY ${colList(table.key, "_key")}
LIMIT ${samples}
