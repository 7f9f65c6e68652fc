<#function partitionRows day>
  <#if log.adoption??>
    <#return "CASE WHEN ${isReadable()} THEN readtime ELSE '' END AS readtime FROM ${adoptedRows(log, [day])}">
  </#if>
  <#return "readtime FROM ${rowsOf(log.on(day))}">
</#function>
-- Lists the range of ids that each partition holds for each minute of commit time. Rows that cannot be read have no time.
WITH records AS (
<#list days as day>
  SELECT '${day}' AS log_partition, record_id, ${partitionRows(day)}
  <#sep>
  UNION ALL
  </#sep>
</#list>
)
SELECT log_partition, COUNT(*) AS records, MIN(readtime) AS first_time, MAX(readtime) AS last_time,
  CONCAT(epoch, COALESCE(MIN(record_id), '')) AS lowest_rank, CONCAT(epoch, COALESCE(MAX(record_id), '')) AS highest_rank
FROM (SELECT *, ${epoch()} AS epoch FROM records) with_epochs
GROUP BY log_partition, epoch, SUBSTR(readtime, 1, 16)
