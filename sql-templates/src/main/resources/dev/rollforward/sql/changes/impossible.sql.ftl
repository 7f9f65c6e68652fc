<#assign perKey = "${colList(table.key, '_key')}, readtime, truncates">
-- Finds the duplicate candidates that cannot be real changes, because they do not fit the row that the
-- earlier changes of the same commit time left. Example: a second insert of a row that was not deleted.
<@createScratch/>
SELECT s.replay_order
FROM (
  SELECT
<@previousColumns perKey "replay_order" "kind = 'enter'"/>
    LAG(kind) OVER (PARTITION BY ${perKey} ORDER BY replay_order) AS previous_kind,
    ${colList(table.columns, "_old")}, old_nulls, kind, replay_order
  FROM (
    SELECT ${colList(table.key, "_key", "e.")}, e.kind, c.*
    FROM (
<@eventsOf scratch.name("changes")/>
    ) e
    JOIN (
      SELECT
        c.*,
        ${countOf("c.optype = 'T'")} OVER (
          PARTITION BY c.readtime ORDER BY c.replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS truncates
      FROM ${scratch.name("changes")} c
      JOIN (SELECT readtime FROM ${scratch.name("duplicate_candidates")} GROUP BY readtime) times ON times.readtime = c.readtime
    ) c ON c.replay_order = e.replay_order
  ) events
) s
JOIN ${scratch.name("duplicate_candidates")} candidate ON candidate.replay_order = s.replay_order
WHERE CASE
    WHEN (kind = 'enter') = (previous_kind <> 'leave') THEN TRUE
    WHEN kind = 'enter' THEN FALSE
<#list table.attributes as a>
    WHEN ${contradicts(a, 1)} THEN TRUE
</#list>
    ELSE FALSE
  END
GROUP BY s.replay_order
