<#-- The driver reads an instant through the machine's zone, and is an hour out when clocks go back. -->
<#function exact name>
  <#local value = instants?seq_contains(name)?then("${quote(name)} AT TIME ZONE 'UTC'", quote(name))>
  <#return binary?seq_contains(name)?then("TO_BASE64(${value})", "CAST(${value} AS VARCHAR)")>
</#function>
SELECT <#list columns as name>${exact(name)}, </#list>file_row_number + 1 AS row_in_file
FROM read_parquet(${filePath(path)}, hive_partitioning = false)
