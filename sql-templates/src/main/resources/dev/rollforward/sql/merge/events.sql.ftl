<#assign perKey = "PARTITION BY ${colList(table.key, '_key')} ORDER BY replay_order">
-- What happens under each key: a row enters, stays or leaves. A key change is two events.
<#if truncated>
-- Only what follows the last truncate counts.
<#else>
-- Only the multi-change keys are here. Later statements read the other changes directly.
</#if>
<@createScratch/>
SELECT
  e.*,
  ${eventOrder("kind")} AS event_order,
  COALESCE(LAG(kind) OVER (${perKey}), 'none') AS previous_kind,
  LAG(replay_order) OVER (${perKey}) AS previous_order,
  (LEAD(kind) OVER (${perKey}) IS NULL) AS is_last
FROM (
  SELECT e.*
  FROM (
<@eventsOf replayedChanges()/>
  ) e
<#if !truncated>
  JOIN ${scratch.name("multi_change_keys")} multi ON ${sameKey("multi.", "_key", "e.", "_key")}
</#if>
) e
