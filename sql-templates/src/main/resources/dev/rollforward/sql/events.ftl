<#--
  An event is what a change does under one key: a row enters, stays or leaves. Most changes are
  single: the only change of their key that day. They need no ordering, so the fold's scratch tables
  leave them out, and these fragments add them back. After a truncate no change counts as single.
-->

<#-- A change is one event. A key change is two: the row leaves the old key, then enters the new key. -->
<#macro eventsOf changes>
  SELECT <#list table.key as k>${col(k, "_old")} AS ${col(k, "_key")}, </#list>replay_order, ${firstKind()} AS kind, is_key_change
  FROM ${changes}
  WHERE optype <> 'T'
  UNION ALL
  SELECT <#list table.key as k>${col(k, "_new")} AS ${col(k, "_key")}, </#list>replay_order, 'enter' AS kind, is_key_change
  FROM ${changes}
  WHERE is_key_change
</#macro>

<#function firstKind><#return "CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END"></#function>

<#function eventOrder kind><#return "CONCAT(replay_order, CASE WHEN ${kind} = 'leave' THEN '0' ELSE '1' END)"></#function>

<#function singleChanges>
  <#return "(SELECT c.* FROM ${scratch.name('changes')} c ${antiJoin} ${scratch.name('multi_change_keys')} b ON ${sameKey('b.', '_key', 'c.', '_old')}) single">
</#function>

<#-- With byRow, each event also has the id of its row. That needs the fold of partial rows. -->
<#macro allEvents byRow=false>
  SELECT ${colList(table.key, "_key")}, replay_order, event_order, kind, is_key_change, previous_kind, is_last<#if byRow>, row_id, FALSE AS is_single</#if>
  FROM ${scratch.name(byRow?then("row_events", "events"))}
<#if !truncated>
  UNION ALL
  SELECT
    <#list table.key as k>${col(k, "_old")} AS ${col(k, "_key")}, </#list>replay_order, ${eventOrder(firstKind())} AS event_order,
    ${firstKind()} AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last<#if byRow>, replay_order AS row_id, TRUE AS is_single</#if>
  FROM ${singleChanges()}
</#if>
</#macro>

<#-- The rows of merge/fold-partial-rows, and one more row for each single change. -->
<#macro allPartialRows>
  SELECT * FROM ${scratch.name("folded")}
  UNION ALL
  SELECT
<#list table.key as k>
    ${col(k, "_old")} AS ${col(k, "_key")}, ${col(k, "_new")},
</#list>
<#list table.attributes as a>
    ${col(a, "_new")}, ${isSent(a)} AS ${col(a, "_sent")},
</#list>
    replay_order AS row_id, TRUE AS replaces_row, (optype <> 'D') AS is_live
  FROM ${singleChanges()}
</#macro>
