-- A span is the time that one row spends under one key. Its id is the order of its first event.
<@createScratch/>
SELECT
  e.*,
  MAX(CASE WHEN kind = 'enter' OR previous_kind IN ('none', 'leave') THEN event_order END) OVER (
    PARTITION BY ${colList(table.key, "_key")} ORDER BY event_order
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS span_id
FROM ${scratch.name("events")} e
