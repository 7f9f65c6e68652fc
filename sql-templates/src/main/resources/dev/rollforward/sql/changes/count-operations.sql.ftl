-- Counts the distinct changes in each interval of time.
SELECT
  span,
  ${countOf("optype = 'I'")} AS inserts,
  ${countOf("optype = 'U'")} AS updates,
  ${countOf("optype = 'D'")} AS deletes
FROM (
  SELECT
    optype,
    CASE
<#list ends as end>
      WHEN readtime < '${end}' THEN ${end?index}
</#list>
    END AS span
  FROM ${distinctChanges()}
) spans
GROUP BY span
