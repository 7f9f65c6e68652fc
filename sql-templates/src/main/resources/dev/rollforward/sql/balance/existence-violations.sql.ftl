<#assign found = (previous??)?then("p.is_there IS NOT NULL", "FALSE")>
-- Finds the events that expected a row and found none, or the reverse. Each one shifts the row count by
-- one. A load that already held the change can explain only the first event of a key.
<@createScratch/>
SELECT
  ${colList(table.key, "_key", "e.")},
  c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order,
  (e.previous_kind = 'none' AND c.readtime <= '${overlapEnd}') AS in_overlap
FROM (
<@allEvents/>
) e
JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
<#if previous??>
LEFT OUTER JOIN (
  SELECT <#list table.key as k>${col(k)} AS ${col(k, "_key")}, </#list>TRUE AS is_there FROM ${rowsOf(previous)}
) p ON ${sameKey("p.", "_key", "e.", "_key")}
</#if>
WHERE (e.kind = 'enter') = (CASE WHEN e.previous_kind = 'none' THEN ${found} ELSE e.previous_kind <> 'leave' END)
