-- The events of each row, across its keys, with their values. The newest has age 1.
<@createScratch/>
SELECT
<#list table.attributes as a>
  c.${col(a, "_new")}, ${isSent(a)} AS ${col(a, "_sent")},
</#list>
  r.*
FROM (
  SELECT
    ${colList(table.key, "_key", "s.")},
    s.replay_order, s.event_order, s.kind, s.is_key_change, s.previous_kind, s.is_last,
    COALESCE(l.earlier_span, s.span_id) AS row_id,
    ROW_NUMBER() OVER (PARTITION BY COALESCE(l.earlier_span, s.span_id) ORDER BY s.event_order DESC) AS event_age
  FROM ${scratch.name("spans")} s
  LEFT OUTER JOIN ${links} l ON l.later_span = s.span_id
) r
JOIN ${scratch.name("changes")} c ON c.replay_order = r.replay_order
