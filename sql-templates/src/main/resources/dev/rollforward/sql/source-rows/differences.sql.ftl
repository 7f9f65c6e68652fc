-- Rows that only the dump has, that only the snapshot has, or that differ.
<@createScratch/>
SELECT *
FROM (
  SELECT
<#list table.key as k>
    COALESCE(d.${col(k, "_value")}, s.${col(k, "_previous")}) AS ${col(k, "_key")},
</#list>
<#list table.attributes as a>
    d.${col(a, "_value")}, s.${col(a, "_previous")},
</#list>
    CASE WHEN s.is_there IS NULL THEN 'missing' WHEN d.place IS NULL THEN 'extra' ELSE '' END AS violation,
    <@listColumns table.attributes; a>s.is_there AND d.place IS NOT NULL AND NOT (${same("d." + col(a, "_value"), "s." + col(a, "_previous"), a.type)})</@listColumns> AS differing
  FROM ${staging} d
  FULL OUTER JOIN (
    SELECT <#list table.columns as c>${col(c)} AS ${col(c, "_previous")}, </#list>TRUE AS is_there FROM ${rowsOf(snapshot)}
  ) s ON ${sameKey("d.", "_value", "s.", "_previous")}
) compared
WHERE violation <> '' OR differing <> ','
