-- The snapshot after a truncate: nothing of the previous one is left.
<@overwrite>
SELECT <#list table.columns as c>${col(c, "_new")} AS ${col(c)}<#sep>, </#list>
FROM ${scratch.name("folded")}
WHERE is_live
</@overwrite>
