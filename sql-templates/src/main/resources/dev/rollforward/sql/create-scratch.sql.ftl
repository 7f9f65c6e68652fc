<@createEmptyScratch>
  <#list columns as c>${col(c)} ${typeName(c.type)}<#sep>, </#list>
</@createEmptyScratch>
