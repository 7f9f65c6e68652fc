-- Counts the day's changes that were compared, and those that did not fit.
SELECT
<#list table.attributes as a>
  MAX(${col(a, "_differs")}) AS ${col(a, "_differs")},
</#list>
  MAX(mismatches) AS mismatches, MAX(missing) AS missing, MAX(taken) AS taken,
  MAX(changes) AS changes, MAX(before_images) AS before_images
FROM (
  SELECT
<#list table.attributes as a>
    ${countOf(isListed(a, "differing"))} AS ${col(a, "_differs")},
</#list>
    ${countOf("differing <> ','")} AS mismatches,
    ${countOf("violation = 'missing'")} AS missing,
    ${countOf("violation = 'taken'")} AS taken,
    CAST(0 AS BIGINT) AS changes,
    CAST(0 AS BIGINT) AS before_images
  FROM ${scratch.name("breaks")}
  UNION ALL
  SELECT
<#list table.attributes as a>
    CAST(0 AS BIGINT) AS ${col(a, "_differs")},
</#list>
    CAST(0 AS BIGINT) AS mismatches, CAST(0 AS BIGINT) AS missing, CAST(0 AS BIGINT) AS taken,
    COUNT(*) AS changes,
    COUNT(CASE
      WHEN optype = 'I' THEN NULL
<#list table.attributes as a>
      WHEN ${isStated(a)} THEN 1
</#list>
      ELSE CAST(NULL AS INT)
    END) AS before_images
  FROM ${replayedChanges()}
  WHERE readtime >= '${dayStart}'
) both_kinds
