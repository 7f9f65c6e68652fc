<#assign inOrder = "PARTITION BY epoch ORDER BY replay_order">
<#assign soFar = "ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW">
-- After a restart the source resends changes under new ids. This splits the log into deliveries, and
-- sets is_seen on the changes that an earlier delivery already held. Example: ids 1-3 hold A B C and ids
-- 4-5 hold B C, so 4 and 5 are seen. A new delivery starts where commit times step back, or where a
-- sequence of duplicate candidates includes an impossible one.
<@createScratch/>
SELECT
  ${colList(table.key, "_old")}, replay_order, record_id, readtime, optype, is_key_change, content, is_impossible,
  (ROW_NUMBER() OVER (PARTITION BY content, occurrence ORDER BY replay_order) > 1) AS is_seen
FROM (
  SELECT d.*, ROW_NUMBER() OVER (PARTITION BY content, delivery ORDER BY replay_order) AS occurrence
  FROM (
    SELECT p.*, MAX(CASE WHEN steps_back OR impossibles > 0 THEN run ELSE '' END) OVER (${inOrder} ${soFar}) AS delivery
    FROM (
      SELECT r.*, ${countOf("is_impossible")} OVER (PARTITION BY epoch, run) AS impossibles
      FROM (
        SELECT s.*, MAX(CASE WHEN steps_back OR starts_over THEN replay_order ELSE '' END) OVER (${inOrder} ${soFar}) AS run
        FROM (
          SELECT
            c.*,
            (readtime < LAG(readtime) OVER (${inOrder})) AS steps_back,
            (content <= LAG(content) OVER (${inOrder})) AS starts_over
          FROM (
            SELECT
              ${colList(table.key, "_old", "c.")}, c.replay_order, c.record_id, c.readtime, c.optype, c.is_key_change,
              SUBSTR(c.replay_order, 1, 3) AS epoch,
              COALESCE(candidate.first_order, c.replay_order) AS content,
              (i.replay_order IS NOT NULL) AS is_impossible
            FROM ${scratch.name("changes")} c
            LEFT OUTER JOIN ${scratch.name("duplicate_candidates")} candidate ON candidate.replay_order = c.replay_order
            LEFT OUTER JOIN ${scratch.name("impossible")} i ON i.replay_order = c.replay_order
          ) c
        ) s
      ) r
    ) p
  ) d
) o
