<#assign soFar = "PARTITION BY ${colList(table.key, '_old')}, is_truncate ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW">
<#assign stretch = "PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING">
-- Decides which seen changes were resent. Under each key, the anchor is the last change that is not
-- seen. The seen changes after it were resent if the last of them equals the anchor, if one is older
-- than the anchor, or if one is impossible. Other seen changes may be real, and so may a key change that
-- recurs within one delivery. Those are applied and reported.
<@createScratch/>
SELECT ${colList(table.key, "_old")}, replay_order, record_id, readtime, is_resent
FROM (
  SELECT
    a.*,
    (is_seen AND (
      LAST_VALUE(content) OVER (${stretch}) = FIRST_VALUE(content) OVER (${stretch})
      OR MIN(readtime) OVER (${stretch}) < FIRST_VALUE(readtime) OVER (${stretch})
      OR ${countOf("is_seen AND is_impossible")} OVER (${stretch}) > 0)) AS is_resent
  FROM (
    SELECT d.*, MAX(CASE WHEN NOT is_seen THEN replay_order END) OVER (${soFar}) AS anchor
    FROM (SELECT d.*, (optype = 'T') AS is_truncate FROM ${scratch.name("deliveries")} d) d
  ) a
) classified
WHERE is_seen OR (is_key_change AND content <> replay_order)
