<#assign keys = colList(table.key, "_key")>
-- Finds the keys that have several changes, a key change or a truncate. Only for these keys can the
-- order matter, or a change repeat.
<@createScratch/>
SELECT ${keys}
FROM (
  SELECT <#list table.key as k>${col(k, "_old")} AS ${col(k, "_key")}, </#list>(is_key_change OR optype = 'T') AS is_linked
  FROM ${scratch.name("changes")}
  UNION ALL
  SELECT <#list table.key as k>${col(k, "_new")} AS ${col(k, "_key")}, </#list>TRUE AS is_linked
  FROM ${scratch.name("changes")}
  WHERE is_key_change
) touches
GROUP BY ${keys}
HAVING COUNT(*) > 1 OR ${countOf("is_linked")} > 0
