<#function isSet column><#return table.key?seq_contains(column)?then("f.is_live", "f." + col(column, "_sent"))></#function>
-- Writes the snapshot. Untouched rows are copied, and changed rows take their unsent columns from the
-- previous snapshot.
<@overwrite>
SELECT
<#list table.columns as c>
  CASE WHEN ${isSet(c)} THEN f.${col(c, "_new")} ELSE p.${col(c)} END AS ${col(c)}<#sep>,</#sep>
</#list>
FROM (SELECT ${colList(table.columns)} FROM ${rowsOf(previous)}) p
FULL OUTER JOIN (
  SELECT * FROM (
<@allPartialRows/>
  ) folded
  WHERE replaces_row
) f ON ${sameKey("p.", "", "f.", "_key")}
WHERE COALESCE(f.is_live, TRUE)
UNION ALL
SELECT <#list table.columns as c>${col(c, "_new")} AS ${col(c)}<#sep>, </#list>
FROM ${scratch.name("folded")}
WHERE is_live AND NOT replaces_row
</@overwrite>
