<#-- Each group is cast on its own: union_by_name would drop decimal places between files. -->
<#function asStored column group>
  <#local was = "${group.stored[column.foldedName]!''}">
  <#-- Through text, so that the float 0.1 becomes the double 0.1. -->
  <#local widened = was == "float" && "${column.type}" == "double">
  <#return (was == "")?then("NULL", widened?then("CAST(${col(column)} AS VARCHAR)", col(column)))>
</#function>
<#function asPresent column group>
  <#if "${group.stored[column.foldedName]!''}" == "${column.type}" && byPattern!false><#return col(column)></#if>
  <#return "CAST(${asStored(column, group)} AS ${typeName(column.type)}) AS ${col(column)}">
</#function>
<#-- The files of a group have one folder, and their names differ only before the first dot. -->
<#function files group>
  <#if byPattern!false><#return filePath(group.paths[0])?replace(r"/[^/.]*([^/]*)$", "/*$1", "r")></#if>
  <#return "[" + group.paths?map(path -> filePath(path))?join(", ") + "]">
</#function>
CREATE OR REPLACE TEMP VIEW ${stored.name} AS
<#list groups as group>
SELECT <#list stored.columns as c>${asPresent(c, group)}, </#list>'${group.day}' AS ${stored.partitionColumn}
FROM read_parquet(${files(group)}, hive_partitioning = false)
<#sep>
UNION ALL
</#list>
