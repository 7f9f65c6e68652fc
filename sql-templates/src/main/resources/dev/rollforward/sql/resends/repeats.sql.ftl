<#assign perKey = "PARTITION BY ${colList(table.key, '_before')}, optype = 'T'">
<#assign perDelivery = "${perKey}, readtime, pass_number, delivery">
-- Decides which changes with an original were resent, and puts the changes that only a resend holds in their right places.
<@createScratch/>
WITH pass_ends AS (
  SELECT pass_number, MAX(CASE WHEN original IS NOT NULL THEN readtime END) AS last_repeat_time, MIN(source_order) AS first_order, MAX(readtime) AS last_time
  FROM ${scratch.name("deliveries")} GROUP BY pass_number
),
history_of_key AS (
  SELECT *, MAX(readtime) OVER (${perKey} ORDER BY source_order ${soFar}) AS newest_time,
    ${lastKnown("CASE WHEN original IS NULL THEN content END")} OVER (${perKey}, readtime ORDER BY source_order
      ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS last_new_content
  FROM ${scratch.name("deliveries")}
),
-- A resend catches up with a row when it repeats the last change that the row had before.
catching_up AS (
  SELECT *, (original IS NOT NULL AND content = FIRST_VALUE(last_new_content) OVER (${perDelivery} ORDER BY source_order ${soFar})) AS catches_up
  FROM history_of_key
),
-- A repeat was resent if the resend goes on to later commit times, if it would undo a newer change, if the resend catches up with its row, or
-- if the resend stops early but has an impossible change of that row. Any other repeat may be real, so it is applied and reported.
decided AS (
  SELECT c.*, pass_ends.first_order, pass_ends.last_time,
    (original IS NOT NULL AND (
      (readtime < last_repeat_time AND original < first_order) OR readtime < newest_time
      OR ${countOf("catches_up")} OVER to_the_end > 0
      OR (${countOf("catches_up")} OVER whole = 0 AND ${countOf("original IS NOT NULL AND is_impossible")} OVER whole > 0))) AS is_resent
  FROM catching_up c JOIN pass_ends ON pass_ends.pass_number = c.pass_number
  WINDOW whole AS (${perDelivery?replace("pass_number", "c.pass_number")}),
    to_the_end AS (${perDelivery?replace("pass_number", "c.pass_number")} ORDER BY source_order DESC ${soFar})
),
-- A pass that resends changes of an earlier pass is merged into the pass before it, by commit time.
passes AS (
  SELECT pass_number, MAX(last_time) AS last_time, (${countOf("is_resent AND original < first_order")} > 0) AS is_rewind FROM decided GROUP BY pass_number
),
merged_passes AS (
  SELECT *, MAX(CASE WHEN NOT is_rewind THEN pass_number END) OVER (ORDER BY pass_number ${soFar}) AS merged_pass FROM passes
),
rewound_times AS (
  SELECT pass_number, merged_pass,
    MAX(last_time) OVER (PARTITION BY merged_pass ORDER BY pass_number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS rewound_from
  FROM merged_passes
),
-- Inside one commit time, a new change goes just before the original of the next resent change.
placed AS (
  SELECT *, MIN(CASE WHEN is_resent THEN original END) OVER (PARTITION BY readtime, pass_number, delivery ORDER BY source_order DESC ${soFar}) AS next_original
  FROM decided
)
SELECT ${colList(table.key, "_before")}, source_order, record_id, readtime, is_resent,
  (NOT is_resent AND (original IS NOT NULL OR (moves_row AND content < source_order))) AS is_suspected,
  CONCAT(LPAD(CAST(merged_pass AS STRING), 19, '0'), readtime, CASE WHEN next_original IS NULL THEN '' ELSE CONCAT(next_original, '/') END, source_order, '0') AS replay_rank,
  CASE WHEN readtime <= rewound_from THEN NULL ELSE source_rank END AS clock_rank
FROM placed JOIN rewound_times ON rewound_times.pass_number = placed.pass_number
