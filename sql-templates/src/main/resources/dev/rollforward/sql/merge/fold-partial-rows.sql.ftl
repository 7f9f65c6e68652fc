<#assign inherits = "e.previous_kind = 'none' AND e.kind <> 'enter'">
-- Folds the events of each row into one, with the newest value sent for each column. With
-- replaces_row, it replaces the previous snapshot's row under that key, and inherits its unsent
-- columns.
<@createScratch/>
SELECT
<#list table.key as k>
  ${soleValue("CASE WHEN ${inherits} THEN e.${col(k, '_key')} END", k.type)} AS ${col(k, "_key")},
  ${soleValue("CASE WHEN e.event_age = 1 THEN e.${col(k, '_key')} END", k.type)} AS ${col(k, "_new")},
</#list>
<#list table.attributes as a>
  ${soleValue("CASE WHEN e.event_age = newest.${col(a, '_at')} THEN e.${col(a, '_new')} END", a.type)} AS ${col(a, "_new")},
  (COUNT(newest.${col(a, "_at")}) > 0) AS ${col(a, "_sent")},
</#list>
  e.row_id,
  (${countOf(inherits)} > 0) AS replaces_row,
  (${countOf("e.is_last AND e.kind <> 'leave'")} > 0) AS is_live
FROM ${scratch.name("row_events")} e
JOIN (
  SELECT
<#list table.attributes as a>
    MIN(CASE WHEN kind <> 'leave' AND ${col(a, "_sent")} THEN event_age END) AS ${col(a, "_at")},
</#list>
    row_id
  FROM ${scratch.name("row_events")}
  GROUP BY row_id
) newest ON newest.row_id = e.row_id
GROUP BY e.row_id
UNION ALL
-- If a key's first event is a row entering it, the previous snapshot's row under that key is removed.
SELECT
<#list table.key as k>
  ${col(k, "_key")}, ${col(k, "_key")} AS ${col(k, "_new")},
</#list>
<#list table.attributes as a>
  CAST(NULL AS ${typeName(a.type)}) AS ${col(a, "_new")}, FALSE AS ${col(a, "_sent")},
</#list>
  '' AS row_id,
  TRUE AS replaces_row,
  FALSE AS is_live
FROM ${scratch.name("events")}
WHERE previous_kind = 'none' AND kind = 'enter'
