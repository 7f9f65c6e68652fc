<#include "breaks.ftl">
<#macro event>
        ${colList(table.key, "_key", "e.")}, <#list table.attributes as a>c.${col(a, "_old")}, </#list>c.old_nulls,
        c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order, e.previous_kind,
</#macro>
-- Finds the events that do not fit their row, as the snapshot or the previous event left it.
<@breaksAmong>
      SELECT
<@event/>
<#list table.attributes as a>
        ${truncated?then("CAST(NULL AS ${typeName(a.type)})", "e." + col(a, "_previous"))} AS ${col(a, "_previous")}, 3 AS ${col(a, "_state")},
</#list>
        e.was_there
      FROM (
        SELECT e.*, <#if truncated>FALSE<#else><#list table.attributes as a>s.${col(a, "_previous")}, </#list>(s.fits IS NOT NULL)</#if> AS was_there
        FROM (
<@allEvents/>
        ) e
<#if !truncated>
        LEFT OUTER JOIN ${scratch.name("previous_row")} s ON ${sameKey("s.", "_key", "e.", "_key")}
</#if>
        -- A first event is no break if its before image fits the row, or if it is an insert and found no
        -- row.
        WHERE e.previous_kind = 'none' AND NOT ${truncated?then("(e.kind = 'enter')", "COALESCE(s.fits, e.kind = 'enter')")}
      ) e
      JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
      UNION ALL
      SELECT
<@event/>
<#list table.attributes as a>
        CASE WHEN e.previous_kind <> 'leave' THEN earlier.${col(a, "_new")} END AS ${col(a, "_previous")}, 1 AS ${col(a, "_state")},
</#list>
        (e.previous_kind <> 'leave') AS was_there
      FROM ${scratch.name("events")} e
      JOIN ${scratch.name("changes")} earlier ON earlier.replay_order = e.previous_order
      JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
</@breaksAmong>
