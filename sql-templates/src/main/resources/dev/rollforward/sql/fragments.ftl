<#-- A source column with a suffix. No working column ends in such a suffix, so the names cannot clash. -->
<#function col column suffix=""><#return quote(column.name + suffix)></#function>

<#function colList columns suffix="" prefix=""><#return columns?map(c -> prefix + col(c, suffix))?join(", ")></#function>

<#function sameKey left leftSuffix right rightSuffix>
  <#return table.key?map(k -> same(left + col(k, leftSuffix), right + col(k, rightSuffix), k.type))?join(" AND ")>
</#function>

<#function rowsOf partition>
  <#if partition.table.adoption??><#return adoptedRows(partition.table, [partition.day])></#if>
  <#return "${partition.table.name} WHERE ${partition.table.partitionColumn} = '${partition.day}'">
</#function>

<#-- The log's rows in the listed partitions, and in the window if there is one. -->
<#function logRows withArrival=false>
  <#local rows = (log.adoption??)?then(
      "${adoptedRows(log, days, withArrival)} WHERE ${isReadable()}",
      "${log.name} WHERE ${log.partitionColumn} IN (${days?map(day -> text('${day}'))?join(', ')})")>
  <#return rows + (window??)?then(" AND readtime >= '${window.start}' AND readtime < '${window.end}'", "")>
</#function>

<#-- A change's epoch: the number of position resets before it, in three digits. -->
<#function epoch>
  <#local passed = "">
  <#list resets?reverse as reset>
    <#local passed += "WHEN readtime >= '${reset}' THEN '${(resets?size - reset?index)?c?left_pad(3, '0')}' ">
  </#list>
  <#return resets?has_content?then("CASE ${passed}ELSE '000' END", "'000'")>
</#function>

<#function countOf condition><#return "COUNT(CASE WHEN ${condition} THEN 1 END)"></#function>

<#-- Statistics for each epoch and each prefix of the commit time. A rank is an epoch followed by an id. -->
<#macro rangesBy characters epochOfRecord>
SELECT
  COUNT(*) AS records,
  MIN(readtime) AS first_time,
  MAX(readtime) AS last_time,
  CONCAT(epoch, MIN(record_id)) AS lowest_rank,
  CONCAT(epoch, MAX(record_id)) AS highest_rank
FROM (SELECT ${epochOfRecord} AS epoch, record_id, readtime FROM <#nested>) timed
GROUP BY epoch, SUBSTR(readtime, 1, ${characters})
</#macro>
