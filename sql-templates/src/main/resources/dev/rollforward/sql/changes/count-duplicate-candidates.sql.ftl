-- Counts the log's records since a time, and the duplicate candidates of any time.
SELECT
  COALESCE(SUM(records), 0) AS records,
  COALESCE(SUM(duplicate_candidates), 0) AS duplicate_candidates
FROM (
  SELECT copies AS records, 0 AS duplicate_candidates FROM ${scratch.name("changes")} WHERE readtime >= '${since}'
  UNION ALL
  SELECT CAST(0 AS BIGINT) AS records, 1 AS duplicate_candidates FROM ${scratch.name("duplicate_candidates")}
) both_kinds
