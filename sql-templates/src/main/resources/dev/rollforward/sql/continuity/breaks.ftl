<#assign inOverlap = "readtime <= '${overlapEnd}'">

<#--
  Creates the table of breaks. The nested events need was_there, and _old, _previous and _state for
  each column. While the dump was running, a change is compared only with earlier changes, not with
  the load.
-->
<#macro breaksAmong>
<@createScratch/>
SELECT *
FROM (
  SELECT
    ${colList(table.key, "_key")},
<#list table.attributes as a>
    ${col(a, "_old")}, ${previousValue(a)} AS ${col(a, "_previous")},
</#list>
    record_id, readtime, optype, kind, is_key_change, event_order,
    CASE
      WHEN previous_kind = 'none' AND ${inOverlap} THEN ''
      WHEN kind = 'enter' AND was_there THEN 'taken'
      WHEN kind <> 'enter' AND NOT was_there THEN 'missing'
      ELSE ''
    END AS violation,
    <@listColumns table.attributes; a>compares AND ${contradicts(a, "highest_state")}</@listColumns> AS differing
  FROM (
    SELECT s.*, (kind <> 'enter' AND was_there) AS compares, CASE WHEN ${inOverlap} THEN 1 ELSE 3 END AS highest_state
    FROM (
<#nested>
    ) s
  ) known
  WHERE readtime >= '${dayStart}'
) classified
WHERE violation <> '' OR differing <> ','
</#macro>
