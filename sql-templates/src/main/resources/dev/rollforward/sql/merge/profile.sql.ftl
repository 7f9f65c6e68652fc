<#assign today = "readtime >= '${dayStart}'">
-- Counts the day's changes, and the cases that decide which statements the merge needs.
SELECT
  ${countOf("${today} AND optype = 'I'")} AS inserts,
  ${countOf("${today} AND optype = 'U'")} AS updates,
  ${countOf("${today} AND optype = 'D'")} AS deletes,
  ${countOf("${today} AND optype = 'T'")} AS truncates,
  ${countOf("optype = 'T'")} AS all_truncates,
  ${countOf("is_partial")} AS partial_updates,
  ${countOf("ambiguous_column <> ''")} AS ambiguous_updates
FROM ${distinctChanges()}
