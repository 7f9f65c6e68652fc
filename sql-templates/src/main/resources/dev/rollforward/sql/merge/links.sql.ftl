<#assign links = earlierLinks!"links">
<#if earlierLinks??>
-- Follows each chain of key changes ${hops} times as far back.
<@createScratch/>
<#else>
-- A key change links the span that it starts to the span that it ends. Following the links leads to the row's first span.
<@createScratch/>
WITH links AS (
  SELECT MAX(CASE WHEN kind = 'enter' THEN span END) AS span, MAX(CASE WHEN kind = 'leave' THEN span END) AS earlier_span
  FROM ${scratch.name("spans")} WHERE ${movesRow()} GROUP BY change_order
)
</#if>
SELECT hop_1.span, <#if hops == 1>hop_1.earlier_span<#else>COALESCE(<#list hops..1 as hop>hop_${hop}.earlier_span<#sep>, </#list>) AS earlier_span</#if>
FROM ${links} hop_1
<#list 2..*(hops - 1) as hop>
LEFT OUTER JOIN ${links} hop_${hop} ON hop_${hop}.span = hop_${hop - 1}.earlier_span
</#list>
