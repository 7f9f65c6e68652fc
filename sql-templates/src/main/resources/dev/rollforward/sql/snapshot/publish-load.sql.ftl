<@overwrite>
SELECT <#list table.columns as c>${col(c, "_value")} AS ${col(c)}<#sep>, </#list>
FROM ${staging}
<#-- Rows are stored in key order, so that a day whose keys lie close together touches few files. -->
<@exportOrder/>
</@overwrite>
