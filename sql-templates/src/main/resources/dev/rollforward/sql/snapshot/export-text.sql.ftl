<#-- A year has four digits, and a plus sign if it has more. -->
<#function timeText value pattern>
  <#return "CASE WHEN ${value} >= DATE '10000-01-01' THEN '+' ELSE '' END || STRFTIME(${value}, '${pattern}')">
</#function>
<#function plainText column>
  <#local value = col(column)>
  <#local cast = "CAST(${value} AS VARCHAR)">
  <#switch column.type.kind.name()>
    <#on "DECIMAL">
      <#-- DuckDB leaves out the zero before the point if the type has no digit there. -->
      <#return (column.type.precision == column.type.scale)?then("REPLACE(${cast}, '.', '0.')", cast)>
    <#on "BINARY">
      <#return "TO_BASE64(${value})">
    <#on "DATE">
      <#return timeText(value, "%Y-%m-%d")>
    <#on "TIMESTAMP">
      <#return "CASE WHEN EPOCH_US(${value}) % 1000000 = 0 THEN ${timeText(value, '%Y-%m-%d %H:%M:%S')} ELSE ${timeText(value, '%Y-%m-%d %H:%M:%S.%f')} END">
    <#default>
      <#return cast>
  </#switch>
</#function>
<#-- A line that starts with # is quoted, because some readers would take it for a comment. -->
<#function csvCell column>
  <#local value = plainText(column)>
  <#if !column.type.text && "${column.type}" != "binary"><#return value></#if>
  <#local startsComment = (column.name == table.columns?first.name)?then(" OR STARTS_WITH(${value}, '#')", "")>
  <#local special = ["','", "'\"'", "CHR(10)", "CHR(13)"]?map(character -> "CONTAINS(${value}, ${character})")?join(" OR ")>
  <#return "CASE WHEN ${value} = '' OR ${special}${startsComment} THEN '\"' || REPLACE(${value}, '\"', '\"\"') || '\"' ELSE ${value} END">
</#function>
<#function jsonValue column>
  <#local value = plainText(column)>
  <#if column.type.text>
    <#local value = "CAST(TO_JSON(${value}) AS VARCHAR)">
  <#elseif !column.type.number && "${column.type}" != "boolean">
    <#local value = "'\"' || ${value} || '\"'">
  </#if>
  <#return "COALESCE(${value}, 'null')">
</#function>
SELECT CONCAT(${asJson?then("'{'", "''")},
<#list table.columns as c>
  ${text(c?is_first?then("", ",") + asJson?then('"${c.name}":', ""))}<#rt>
  <#if "${c.type}" == "float" || "${c.type}" == "double">
), ${col(c)}, CONCAT(
  <#else>
, ${asJson?then(jsonValue(c), csvCell(c))},
  </#if>
</#list>
  ${asJson?then("'}'", "''")}, CHR(10))
FROM ${rowsOf(snapshot)}
<@exportOrder/>
