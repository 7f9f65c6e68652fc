<#include "judged.ftl">
-- The first changes of each kind that do not fit their rows.
WITH <@judged/>,
breaks AS (
  SELECT ${colList(table.key, "_key")}, <#list compared as a>${col(a, "_before")}, ${col(a, "_found")}, </#list>${eventDetails},
    CASE WHEN violation = 'overlap' THEN '' ELSE violation END AS violation,
    <@listColumns compared; a>${col(a, "_differs")}</@listColumns> AS differing
  FROM judged
  WHERE ${isToday} AND (violation IN ('missing', 'taken') OR ${anyDiffers()})
),
numbered AS (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY violation ORDER BY event_order) AS place FROM breaks
)
SELECT * FROM numbered WHERE place <= ${samples}
