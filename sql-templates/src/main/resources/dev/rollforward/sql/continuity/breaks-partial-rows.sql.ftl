<#include "breaks.ftl">
-- Finds the events that do not fit their row. A window over each row's events gives the previous value
-- of each column.
<@breaksAmong>
      SELECT
<@previousColumns "row_id" "event_order" "FALSE"/>
        ${colList(table.key, "_key")}, <#list table.attributes as a>${col(a, "_old")}, </#list>old_nulls,
        record_id, readtime, optype, kind, is_key_change, event_order, previous_kind, was_there
      FROM (
        SELECT
          ${colList(table.key, "_key", "e.")}, e.row_id,
<#list table.attributes as a>
          c.${col(a, "_old")}, c.${col(a, "_new")},
</#list>
          c.old_nulls, c.new_nulls, c.sends_all, c.record_id, c.readtime, c.optype, c.is_key_change,
          e.kind, e.event_order, e.previous_kind, e.was_there
        FROM (
          SELECT e.*, (e.previous_kind IN ('enter', 'stay')<#if !truncated> OR (e.previous_kind = 'none' AND s.mismatches IS NOT NULL)</#if>) AS was_there
          FROM (
<@allEvents byRow=true/>
          ) e
<#if !truncated>
          LEFT OUTER JOIN (
            SELECT ${colList(table.key, "_key")}, ${countOf("NOT fits")} AS mismatches
            FROM ${scratch.name("previous_row")}
            GROUP BY ${colList(table.key, "_key")}
          ) s ON ${sameKey("s.", "_key", "e.", "_key")}
          -- A single change is no break if its before image fits the row, or if it is an insert and
          -- found no row.
          WHERE NOT (e.is_single AND COALESCE(s.mismatches = 0, e.kind = 'enter'))
</#if>
        ) e
        JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
<#if !truncated>
        UNION ALL
        SELECT
          ${colList(table.key, "_key")}, row_id,
<#list table.attributes as a>
          CAST(NULL AS ${typeName(a.type)}) AS ${col(a, "_old")}, ${col(a, "_previous")} AS ${col(a, "_new")},
</#list>
          '' AS old_nulls, '' AS new_nulls, TRUE AS sends_all, '' AS record_id, '' AS readtime, '' AS optype, FALSE AS is_key_change,
          'previous_row' AS kind, '' AS event_order, 'none' AS previous_kind, FALSE AS was_there
        FROM ${scratch.name("previous_row")}
        WHERE kind <> 'enter' AND NOT fits
</#if>
      ) events
</@breaksAmong>
