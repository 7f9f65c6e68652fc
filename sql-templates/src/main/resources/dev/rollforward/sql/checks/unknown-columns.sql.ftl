<#include "judged.ftl">
<#assign withRows = followsRows()>
-- Finds the rows whose unsent columns are unknown, because the load may already hold their changes.
-- Example: the log moves oid 1 to 2, but the load has the row under 2, so nothing can be copied from 1.
WITH <@judged/>,
doubtful AS (
  SELECT ${colList(table.key, "_key")}, <#if withRows>row_id, </#if>${eventDetails}
  FROM judged
  WHERE violation = 'overlap'<#if withRows> OR (${inOverlap} AND kind = 'leave' AND NOT is_last)</#if>
),
new_rows AS (
  SELECT ${colList(table.key, "_key")}, <#if withRows>row_id, </#if>inherits,
    CASE <#list table.attributes as a>WHEN NOT ${isSent(a)} THEN ${text(a.name)} </#list>ELSE '' END AS unsent_column
  FROM ${scratch.name("folded")} WHERE ${isNewRow()}
),
unknown_rows AS (
  SELECT ${colList(table.key, "_key", "new_rows.")}, record_id, readtime, unsent_column, event_order
  FROM doubtful JOIN new_rows ON ${sameKey("new_rows.", "_key", "doubtful.", "_key")}
  WHERE inherits<#if withRows> AND doubtful.row_id = ''
  UNION ALL
  SELECT ${colList(table.key, "_key", "new_rows.")}, record_id, readtime, unsent_column, event_order
  FROM (SELECT * FROM doubtful WHERE row_id <> '') doubtful JOIN new_rows ON new_rows.row_id = doubtful.row_id</#if>
)
SELECT * FROM unknown_rows WHERE unsent_column <> '' ORDER BY event_order LIMIT ${samples}
