-- A key change links the span that it starts to the span that it ends.
<@createScratch/>
SELECT
  MAX(CASE WHEN kind = 'enter' THEN span_id END) AS later_span,
  MAX(CASE WHEN kind = 'leave' THEN span_id END) AS earlier_span
FROM ${scratch.name("spans")}
WHERE is_key_change
GROUP BY replay_order
