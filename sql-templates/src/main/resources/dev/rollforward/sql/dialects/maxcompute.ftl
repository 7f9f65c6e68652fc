<#assign antiJoin = "LEFT ANTI JOIN">

<#function quote name><#return "`" + name?replace("`", "``") + "`"></#function>

<#function text value><#return "'" + value?replace("\\", "\\\\")?replace("'", "\\'") + "'"></#function>

<#function typeName type><#return {"char": "STRING"}["${type}"]!"${type}"?upper_case></#function>

<#--
  MaxCompute is sure to join only on = and AND. So NULLs are matched by an IS NULL test and a filler
  value.
-->
<#function same left right type>
  <#local filler = {
      "string": "''", "char": "''", "binary": "CAST('' AS BINARY)", "boolean": "FALSE",
      "date": "DATE '1970-01-01'", "timestamp": "TIMESTAMP '1970-01-02 00:00:00'"
    }["${type}"]!"CAST(0 AS ${typeName(type)})">
  <#return "(${left} IS NULL) = (${right} IS NULL) AND COALESCE(${left}, ${filler}) = COALESCE(${right}, ${filler})">
</#function>

<#-- The value of a group in which at most one row has one. MAX takes neither BOOLEAN nor BINARY. -->
<#function soleValue value type>
  <#return {
      "boolean": "(MAX(CASE ${value} WHEN TRUE THEN 1 WHEN FALSE THEN 0 END) = 1)",
      "binary": "UNBASE64(MAX(BASE64(${value})))"
    }["${type}"]!"MAX(${value})">
</#function>

<#function lastKnown value><#return "LAST_VALUE(${value}, TRUE)"></#function>

<#macro createScratch>
CREATE TABLE ${created} LIFECYCLE 3 AS
</#macro>

<#macro createEmptyScratch>
CREATE TABLE ${created} (
<#nested>
) LIFECYCLE 3
</#macro>

<#macro overwrite>
INSERT OVERWRITE TABLE ${target.table.name} PARTITION (${target.table.partitionColumn} = '${target.day}')
<#global writtenQuery><#nested></#global>
${writtenQuery}<#rt>
</#macro>

<#-- A char is stored as STRING, and its comment tells the two apart. -->
<#function columnDefinition column>
  <#return "${col(column)} ${typeName(column.type)}" + ("${column.type}" == "char")?then(" COMMENT 'char'", "")>
</#function>

<#-- ORDER BY needs a LIMIT here, and would pass the whole table through one worker. -->
<#macro exportOrder></#macro>

<#macro countKeys rows name>
  SELECT COUNT(*) AS copies, 1 AS distinct_keys
  FROM ${rows}
  GROUP BY ${colList(table.key, "", name + ".")}
</#macro>
