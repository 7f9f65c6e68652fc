-- Some changes equal an earlier one under another id. Copy the changes, to find out which of them were resent.
<@createScratch/>
WITH records AS (
<@records/>
),
<#if wanted??>
wanted_records AS (
  SELECT records.* FROM records
  LEFT OUTER JOIN ${wanted} leaving ON ${sameKey("leaving.", "_value", "records.", "_before")}
  LEFT OUTER JOIN ${wanted} entering ON ${sameKey("entering.", "_value", "records.", "_after")}
  WHERE optype = 'T' OR leaving.order_limit IS NOT NULL OR entering.order_limit IS NOT NULL
),
</#if>
changes AS (
<@withoutDuplicates (wanted??)?then("wanted_records", "records")/>
)
SELECT *, ${orderText()} AS source_order FROM changes
