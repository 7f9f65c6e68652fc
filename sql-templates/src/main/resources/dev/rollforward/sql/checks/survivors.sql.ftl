-- A doubtful row survives if the day does not touch it, or leaves one of its columns unsent.
WITH touched AS (
<@touchedKeys/>
)
SELECT ${colList(table.key, "_value", "doubtful.")}, doubtful.place
FROM ${doubtful} doubtful
LEFT OUTER JOIN touched ON ${sameKey("doubtful.", "_value", "touched.", "_key")}
WHERE touched.is_touched IS NULL
<#if shape.partialUpdates && table.attributes?has_content>
UNION ALL
SELECT ${renamed(table.key, "_key", "_value", "new_row.")}, doubtful.place
FROM (
  SELECT * FROM ${scratch.name("folded")}
  WHERE ${isNewRow()} AND inherits AND CASE <#list table.attributes as a>WHEN NOT ${isSent(a)} THEN TRUE </#list>ELSE FALSE END
) new_row
JOIN ${doubtful} doubtful ON ${sameKey("doubtful.", "_value", "new_row.", origin())}
</#if>
