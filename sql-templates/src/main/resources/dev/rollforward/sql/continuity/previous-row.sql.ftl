<#assign images = table.attributes?map(a -> col(a, "_old") + ", ")?join("") + "old_nulls">
-- Reads the previous snapshot's row for each key that the changes touch. Usually the key's first event
-- fits the row and no later event needs it. Then the row's values are left out.
<@createScratch/>
SELECT
<#list table.attributes as a>
  CASE WHEN NOT fits THEN ${col(a, "_previous")} END AS ${col(a, "_previous")},
</#list>
  ${colList(table.key, "_key")}, <#if partial>row_id, </#if>kind, fits
FROM (
  SELECT
<#list table.attributes as a>
    p.${col(a)} AS ${col(a, "_previous")},
</#list>
    ${colList(table.key, "_key", "e.")}, <#if partial>e.row_id, </#if>e.kind,
    CASE
      WHEN e.kind = 'enter'<#if partial> OR NOT e.is_single</#if> THEN FALSE
<#list table.attributes as a>
      WHEN ${isStated(a, "e.")} AND NOT (${same("p." + col(a), "e." + col(a, "_old"), a.type)}) THEN FALSE
</#list>
      ELSE TRUE
    END AS fits
  FROM (SELECT ${colList(table.columns)} FROM ${rowsOf(previous)}) p
  JOIN (
    SELECT
      <#list table.key as k>${col(k, "_old")} AS ${col(k, "_key")}, </#list>${firstKind()} AS kind,
      <#if partial>replay_order AS row_id, TRUE AS is_single, </#if>${images}
    FROM ${singleChanges()}
    UNION ALL
    SELECT ${colList(table.key, "_key", "e.")}, e.kind, <#if partial>e.row_id, FALSE AS is_single, </#if>${images}
    FROM ${scratch.name(partial?then("row_events", "events"))} e
    JOIN ${scratch.name("changes")} c ON c.replay_order = e.replay_order
    WHERE e.previous_kind = 'none'
  ) e ON ${sameKey("p.", "", "e.", "_key")}
) found
