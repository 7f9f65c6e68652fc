-- ==== create-scratch
CREATE TEMP TABLE orders_tmp_run_load (
  "oid_value" BIGINT,
  "pid_value" BIGINT,
  "num_value" BIGINT,
  "note_value" VARCHAR,
  "place" BIGINT
);

-- ==== snapshot/repeated-keys
-- Keys that a load holds more than once, and where.
SELECT "oid_value", COUNT(*) AS copies, MIN(place) AS first_place, MAX(place) AS last_place
FROM orders_tmp_run_load
GROUP BY "oid_value"
HAVING COUNT(*) > 1
ORDER BY first_place
LIMIT 5;

-- ==== snapshot/publish-load
-- The files become the partition orders_base/ds=20161205 in one step.
COPY (
SELECT "oid_value" AS "oid", "pid_value" AS "pid", "num_value" AS "num", "note_value" AS "note"
FROM orders_tmp_run_load
ORDER BY "oid"
) TO (getvariable('target')) (FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB', DICTIONARY_SIZE_LIMIT 2000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 100000, WRITE_BLOOM_FILTER false,
  ROW_GROUPS_PER_FILE 2, PER_THREAD_OUTPUT);

-- ==== log/minutes
-- Lists the range of ids that a partition holds for each minute of commit time.
SELECT
  COUNT(*) AS records,
  MIN(readtime) AS first_time,
  MAX(readtime) AS last_time,
  CONCAT(epoch, MIN(record_id)) AS lowest_rank,
  CONCAT(epoch, MAX(record_id)) AS highest_rank
FROM (SELECT '000' AS epoch, record_id, readtime FROM orders_log WHERE ds IN ('20161206')) timed
GROUP BY epoch, SUBSTR(readtime, 1, 16);

-- ==== changes/count-repeated-ids
-- If no id is there twice, the records need no grouping by their content.
SELECT COUNT(*) - COUNT(DISTINCT record_id) AS repeated_ids
FROM orders_log WHERE ds IN ('20161206') AND readtime >= '2016-12-06 00:00:00.000000' AND readtime < '2016-12-07 00:00:00.000000';

-- ==== changes/changes
-- Copies each distinct record, with its replay order, its old and new key, and its two images.
CREATE TEMP TABLE orders_tmp_run_changes AS
SELECT
  c.*,
  (optype = 'U' AND NOT ("oid_old" IS NOT DISTINCT FROM "oid_new")) AS is_key_change,
  CASE
    WHEN optype <> 'U' THEN FALSE
    WHEN NOT ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN TRUE
    WHEN NOT ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN TRUE
    WHEN NOT ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN TRUE
    ELSE FALSE
  END AS is_partial
FROM (
    SELECT
      -- CHR(1) sorts below every character of an id, so ids of different widths still order as text.
      CONCAT('000', record_id, CHR(1), LPAD(CAST(first_arrival AS STRING), 19, '0')) AS replay_order,
      record_id,
      optype,
      readtime,
      copies,
      CASE WHEN optype = 'I' THEN "oid_after" WHEN COALESCE(INSTR(before_nulls, ',oid,') > 0, FALSE) THEN "oid_before"
        ELSE COALESCE("oid_before", "oid_after") END AS "oid_old",
      CASE WHEN optype = 'I' OR COALESCE(INSTR(after_nulls, ',oid,') > 0, FALSE) THEN "oid_after"
        ELSE COALESCE("oid_after", "oid_before") END AS "oid_new",
      "pid_before" AS "pid_old", "pid_after" AS "pid_new",
      "num_before" AS "num_old", "num_after" AS "num_new",
      "note_before" AS "note_old", "note_after" AS "note_new",
      COALESCE(before_nulls, '') AS old_nulls,
      COALESCE(after_nulls, '') AS new_nulls,
      (optype = 'I') AS sends_all,
      CASE
        WHEN optype <> 'U' OR after_nulls IS NOT NULL THEN ''
        WHEN "pid_after" IS NULL THEN 'pid'
        WHEN "num_after" IS NULL THEN 'num'
        WHEN "note_after" IS NULL THEN 'note'
        WHEN NOT (("oid_before" IS NOT NULL) AND ("oid_after" IS NOT NULL)) THEN ''
        WHEN ("oid_before" IS NULL) <> ("oid_after" IS NULL) THEN 'oid'
        ELSE ''
      END AS ambiguous_column
    FROM (
      SELECT
        "oid_before", "oid_after",
        "pid_before", "pid_after",
        "num_before", "num_after",
        "note_before", "note_after",
        record_id, optype, readtime, before_nulls, after_nulls,
        MIN(arrival) AS first_arrival,
        COUNT(*) AS copies
      FROM orders_log WHERE ds IN ('20161206') AND readtime >= '2016-12-06 00:00:00.000000' AND readtime < '2016-12-07 00:00:00.000000'
      GROUP BY
        "oid_before", "oid_after",
        "pid_before", "pid_after",
        "num_before", "num_after",
        "note_before", "note_after",
        record_id, optype, readtime, before_nulls, after_nulls
    ) distinct_records
) c;

-- ==== changes/changes
-- Copies each distinct record, with its replay order, its old and new key, and its two images.
CREATE TEMP TABLE orders_tmp_run_changes AS
SELECT
  c.*,
  (optype = 'U' AND NOT ("oid_old" IS NOT DISTINCT FROM "oid_new")) AS is_key_change,
  CASE
    WHEN optype <> 'U' THEN FALSE
    WHEN NOT ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN TRUE
    WHEN NOT ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN TRUE
    WHEN NOT ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN TRUE
    ELSE FALSE
  END AS is_partial
FROM (
    SELECT
      -- CHR(1) sorts below every character of an id, so ids of different widths still order as text.
      CONCAT('000', record_id, CHR(1)) AS replay_order,
      record_id,
      optype,
      readtime,
      CAST(1 AS BIGINT) AS copies,
      CASE WHEN optype = 'I' THEN "oid_after" WHEN COALESCE(INSTR(before_nulls, ',oid,') > 0, FALSE) THEN "oid_before"
        ELSE COALESCE("oid_before", "oid_after") END AS "oid_old",
      CASE WHEN optype = 'I' OR COALESCE(INSTR(after_nulls, ',oid,') > 0, FALSE) THEN "oid_after"
        ELSE COALESCE("oid_after", "oid_before") END AS "oid_new",
      "pid_before" AS "pid_old", "pid_after" AS "pid_new",
      "num_before" AS "num_old", "num_after" AS "num_new",
      "note_before" AS "note_old", "note_after" AS "note_new",
      COALESCE(before_nulls, '') AS old_nulls,
      COALESCE(after_nulls, '') AS new_nulls,
      (optype = 'I') AS sends_all,
      CASE
        WHEN optype <> 'U' OR after_nulls IS NOT NULL THEN ''
        WHEN "pid_after" IS NULL THEN 'pid'
        WHEN "num_after" IS NULL THEN 'num'
        WHEN "note_after" IS NULL THEN 'note'
        WHEN NOT (("oid_before" IS NOT NULL) AND ("oid_after" IS NOT NULL)) THEN ''
        WHEN ("oid_before" IS NULL) <> ("oid_after" IS NULL) THEN 'oid'
        ELSE ''
      END AS ambiguous_column
    FROM orders_log WHERE ds IN ('20161206') AND readtime >= '2016-12-06 00:00:00.000000' AND readtime < '2016-12-07 00:00:00.000000'
) c;

-- ==== changes/multi-change-keys
-- Finds the keys that have several changes, a key change or a truncate. Only for these keys can the
-- order matter, or a change repeat.
CREATE TEMP TABLE orders_tmp_run_multi_change_keys AS
SELECT "oid_key"
FROM (
  SELECT "oid_old" AS "oid_key", (is_key_change OR optype = 'T') AS is_linked
  FROM orders_tmp_run_changes
  UNION ALL
  SELECT "oid_new" AS "oid_key", TRUE AS is_linked
  FROM orders_tmp_run_changes
  WHERE is_key_change
) touches
GROUP BY "oid_key"
HAVING COUNT(*) > 1 OR COUNT(CASE WHEN is_linked THEN 1 END) > 0;

-- ==== changes/duplicate-candidates
-- Finds the changes that have the commit time and the content of an earlier change, but another id.
CREATE TEMP TABLE orders_tmp_run_duplicate_candidates AS
SELECT replay_order, first_order, readtime
FROM (
  SELECT c.replay_order, c.readtime, MIN(c.replay_order) OVER (PARTITION BY c.readtime, c.optype, c.old_nulls, c.new_nulls, c."oid_old", c."pid_old", c."num_old", c."note_old", c."oid_new", c."pid_new", c."num_new", c."note_new") AS first_order
  FROM orders_tmp_run_changes c JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old"
  JOIN (
    SELECT c.readtime, c.optype, c."oid_old"
    FROM orders_tmp_run_changes c JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old"
    GROUP BY c.readtime, c.optype, c."oid_old"
    HAVING COUNT(*) > 1
  ) alike ON alike.readtime = c.readtime AND alike.optype = c.optype AND alike."oid_old" IS NOT DISTINCT FROM c."oid_old"
) grouped
WHERE first_order < replay_order;

-- ==== changes/count-duplicate-candidates
-- Counts the log's records since a time, and the duplicate candidates of any time.
SELECT
  COALESCE(SUM(records), 0) AS records,
  COALESCE(SUM(duplicate_candidates), 0) AS duplicate_candidates
FROM (
  SELECT copies AS records, 0 AS duplicate_candidates FROM orders_tmp_run_changes WHERE readtime >= '2016-12-06 00:00:00.000000'
  UNION ALL
  SELECT CAST(0 AS BIGINT) AS records, 1 AS duplicate_candidates FROM orders_tmp_run_duplicate_candidates
) both_kinds;

-- ==== changes/impossible
-- Finds the duplicate candidates that cannot be real changes, because they do not fit the row that the
-- earlier changes of the same commit time left. Example: a second insert of a row that was not deleted.
CREATE TEMP TABLE orders_tmp_run_impossible AS
SELECT s.replay_order
FROM (
  SELECT
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN CASE WHEN "pid_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN kind = 'enter' THEN -1 END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "pid_new" END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN CASE WHEN "num_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN kind = 'enter' THEN -1 END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "num_new" END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN CASE WHEN "note_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN kind = 'enter' THEN -1 END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "note_new" END IGNORE NULLS) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_previous",
    LAG(kind) OVER (PARTITION BY "oid_key", readtime, truncates ORDER BY replay_order) AS previous_kind,
    "oid_old", "pid_old", "num_old", "note_old", old_nulls, kind, replay_order
  FROM (
    SELECT e."oid_key", e.kind, c.*
    FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE is_key_change
    ) e
    JOIN (
      SELECT
        c.*,
        COUNT(CASE WHEN c.optype = 'T' THEN 1 END) OVER (
          PARTITION BY c.readtime ORDER BY c.replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS truncates
      FROM orders_tmp_run_changes c
      JOIN (SELECT readtime FROM orders_tmp_run_duplicate_candidates GROUP BY readtime) times ON times.readtime = c.readtime
    ) c ON c.replay_order = e.replay_order
  ) events
) s
JOIN orders_tmp_run_duplicate_candidates candidate ON candidate.replay_order = s.replay_order
WHERE CASE
    WHEN (kind = 'enter') = (previous_kind <> 'leave') THEN TRUE
    WHEN kind = 'enter' THEN FALSE
    WHEN "pid_state" BETWEEN 0 AND 1 AND ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) AND NOT (CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END IS NOT DISTINCT FROM "pid_old") THEN TRUE
    WHEN "num_state" BETWEEN 0 AND 1 AND ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) AND NOT (CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END IS NOT DISTINCT FROM "num_old") THEN TRUE
    WHEN "note_state" BETWEEN 0 AND 1 AND ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) AND NOT (CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END IS NOT DISTINCT FROM "note_old") THEN TRUE
    ELSE FALSE
  END
GROUP BY s.replay_order;

-- ==== changes/deliveries
-- After a restart the source resends changes under new ids. This splits the log into deliveries, and
-- sets is_seen on the changes that an earlier delivery already held. Example: ids 1-3 hold A B C and ids
-- 4-5 hold B C, so 4 and 5 are seen. A new delivery starts where commit times step back, or where a
-- sequence of duplicate candidates includes an impossible one.
CREATE TEMP TABLE orders_tmp_run_deliveries AS
SELECT
  "oid_old", replay_order, record_id, readtime, optype, is_key_change, content, is_impossible,
  (ROW_NUMBER() OVER (PARTITION BY content, occurrence ORDER BY replay_order) > 1) AS is_seen
FROM (
  SELECT d.*, ROW_NUMBER() OVER (PARTITION BY content, delivery ORDER BY replay_order) AS occurrence
  FROM (
    SELECT p.*, MAX(CASE WHEN steps_back OR impossibles > 0 THEN run ELSE '' END) OVER (PARTITION BY epoch ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS delivery
    FROM (
      SELECT r.*, COUNT(CASE WHEN is_impossible THEN 1 END) OVER (PARTITION BY epoch, run) AS impossibles
      FROM (
        SELECT s.*, MAX(CASE WHEN steps_back OR starts_over THEN replay_order ELSE '' END) OVER (PARTITION BY epoch ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS run
        FROM (
          SELECT
            c.*,
            (readtime < LAG(readtime) OVER (PARTITION BY epoch ORDER BY replay_order)) AS steps_back,
            (content <= LAG(content) OVER (PARTITION BY epoch ORDER BY replay_order)) AS starts_over
          FROM (
            SELECT
              c."oid_old", c.replay_order, c.record_id, c.readtime, c.optype, c.is_key_change,
              SUBSTR(c.replay_order, 1, 3) AS epoch,
              COALESCE(candidate.first_order, c.replay_order) AS content,
              (i.replay_order IS NOT NULL) AS is_impossible
            FROM orders_tmp_run_changes c
            LEFT OUTER JOIN orders_tmp_run_duplicate_candidates candidate ON candidate.replay_order = c.replay_order
            LEFT OUTER JOIN orders_tmp_run_impossible i ON i.replay_order = c.replay_order
          ) c
        ) s
      ) r
    ) p
  ) d
) o;

-- ==== changes/repeats
-- Decides which seen changes were resent. Under each key, the anchor is the last change that is not
-- seen. The seen changes after it were resent if the last of them equals the anchor, if one is older
-- than the anchor, or if one is impossible. Other seen changes may be real, and so may a key change that
-- recurs within one delivery. Those are applied and reported.
CREATE TEMP TABLE orders_tmp_run_repeats AS
SELECT "oid_old", replay_order, record_id, readtime, is_resent
FROM (
  SELECT
    a.*,
    (is_seen AND (
      LAST_VALUE(content) OVER (PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) = FIRST_VALUE(content) OVER (PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
      OR MIN(readtime) OVER (PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) < FIRST_VALUE(readtime) OVER (PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
      OR COUNT(CASE WHEN is_seen AND is_impossible THEN 1 END) OVER (PARTITION BY anchor ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) > 0)) AS is_resent
  FROM (
    SELECT d.*, MAX(CASE WHEN NOT is_seen THEN replay_order END) OVER (PARTITION BY "oid_old", is_truncate ORDER BY replay_order ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS anchor
    FROM (SELECT d.*, (optype = 'T') AS is_truncate FROM orders_tmp_run_deliveries d) d
  ) a
) classified
WHERE is_seen OR (is_key_change AND content <> replay_order);

-- ==== changes/suspected-duplicates
-- The first duplicate candidates that were applied, although they may have been resent.
SELECT "oid_old", record_id, readtime, replay_order, COUNT(*) OVER (PARTITION BY is_resent) AS total
FROM orders_tmp_run_repeats
WHERE NOT is_resent AND readtime >= '2016-12-06 00:00:00.000000'
ORDER BY replay_order
LIMIT 10;

-- ==== changes/commit-times
-- Lists the range of ids at each commit time, to show where ids and commit times disagree.
SELECT
  COUNT(*) AS records,
  MIN(readtime) AS first_time,
  MAX(readtime) AS last_time,
  CONCAT(epoch, MIN(record_id)) AS lowest_rank,
  CONCAT(epoch, MAX(record_id)) AS highest_rank
FROM (SELECT SUBSTR(replay_order, 1, 3) AS epoch, record_id, readtime FROM orders_tmp_run_changes WHERE readtime >= '2016-12-06 00:00:00.000000' AND readtime < '2016-12-07 00:00:00.000000') timed
GROUP BY epoch, SUBSTR(readtime, 1, 16);

-- ==== changes/change-at
-- Selects one change, to show in a message.
SELECT "oid_new", optype, record_id
FROM orders_tmp_run_changes
WHERE readtime = '2016-12-06 00:00:00.000000'
ORDER BY record_id DESC
LIMIT 1;

-- ==== changes/count-operations
-- Counts the distinct changes in each interval of time.
SELECT
  span,
  COUNT(CASE WHEN optype = 'I' THEN 1 END) AS inserts,
  COUNT(CASE WHEN optype = 'U' THEN 1 END) AS updates,
  COUNT(CASE WHEN optype = 'D' THEN 1 END) AS deletes
FROM (
  SELECT
    optype,
    CASE
      WHEN readtime < '2016-12-07 00:00:00.000000' THEN 0
    END AS span
  FROM orders_tmp_run_changes
) spans
GROUP BY span;

-- ==== merge/events
-- What happens under each key: a row enters, stays or leaves. A key change is two events.
-- Only the multi-change keys are here. Later statements read the other changes directly.
CREATE TEMP TABLE orders_tmp_run_events AS
SELECT
  e.*,
  CONCAT(replay_order, CASE WHEN kind = 'leave' THEN '0' ELSE '1' END) AS event_order,
  COALESCE(LAG(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order), 'none') AS previous_kind,
  LAG(replay_order) OVER (PARTITION BY "oid_key" ORDER BY replay_order) AS previous_order,
  (LEAD(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order) IS NULL) AS is_last
FROM (
  SELECT e.*
  FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent
  WHERE is_key_change
  ) e
  JOIN orders_tmp_run_multi_change_keys multi ON multi."oid_key" IS NOT DISTINCT FROM e."oid_key"
) e;

-- ==== merge/profile
-- Counts the day's changes, and the cases that decide which statements the merge needs.
SELECT
  COUNT(CASE WHEN readtime >= '2016-12-06 00:00:00.000000' AND optype = 'I' THEN 1 END) AS inserts,
  COUNT(CASE WHEN readtime >= '2016-12-06 00:00:00.000000' AND optype = 'U' THEN 1 END) AS updates,
  COUNT(CASE WHEN readtime >= '2016-12-06 00:00:00.000000' AND optype = 'D' THEN 1 END) AS deletes,
  COUNT(CASE WHEN readtime >= '2016-12-06 00:00:00.000000' AND optype = 'T' THEN 1 END) AS truncates,
  COUNT(CASE WHEN optype = 'T' THEN 1 END) AS all_truncates,
  COUNT(CASE WHEN is_partial THEN 1 END) AS partial_updates,
  COUNT(CASE WHEN ambiguous_column <> '' THEN 1 END) AS ambiguous_updates
FROM orders_tmp_run_changes;

-- ==== merge/first-ambiguous-update
-- The first update whose NULL could mean either "unchanged" or "set to NULL".
SELECT "oid_new", record_id, readtime, ambiguous_column, replay_order
FROM orders_tmp_run_changes
WHERE ambiguous_column <> ''
ORDER BY replay_order
LIMIT 1;

-- ==== merge/events
-- What happens under each key: a row enters, stays or leaves. A key change is two events.
-- Only the multi-change keys are here. Later statements read the other changes directly.
CREATE TEMP TABLE orders_tmp_run_events AS
SELECT
  e.*,
  CONCAT(replay_order, CASE WHEN kind = 'leave' THEN '0' ELSE '1' END) AS event_order,
  COALESCE(LAG(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order), 'none') AS previous_kind,
  LAG(replay_order) OVER (PARTITION BY "oid_key" ORDER BY replay_order) AS previous_order,
  (LEAD(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order) IS NULL) AS is_last
FROM (
  SELECT e.*
  FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE is_key_change
  ) e
  JOIN orders_tmp_run_multi_change_keys multi ON multi."oid_key" IS NOT DISTINCT FROM e."oid_key"
) e;

-- ==== merge/events
-- What happens under each key: a row enters, stays or leaves. A key change is two events.
-- Only what follows the last truncate counts.
CREATE TEMP TABLE orders_tmp_run_events AS
SELECT
  e.*,
  CONCAT(replay_order, CASE WHEN kind = 'leave' THEN '0' ELSE '1' END) AS event_order,
  COALESCE(LAG(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order), 'none') AS previous_kind,
  LAG(replay_order) OVER (PARTITION BY "oid_key" ORDER BY replay_order) AS previous_order,
  (LEAD(kind) OVER (PARTITION BY "oid_key" ORDER BY replay_order) IS NULL) AS is_last
FROM (
  SELECT e.*
  FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM (SELECT * FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE replay_order > (SELECT MAX(replay_order) FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE optype = 'T')) replayed
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM (SELECT * FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE replay_order > (SELECT MAX(replay_order) FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE optype = 'T')) replayed
  WHERE is_key_change
  ) e
) e;

-- ==== merge/touched-keys
SELECT "oid_key" FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE is_key_change
) touched;

-- ==== merge/fold-whole-rows
-- When every change carries its whole row, the last event under a key decides that key.
CREATE TEMP TABLE orders_tmp_run_folded AS
SELECT
  e."oid_key",
  c."oid_new", c."pid_new", c."num_new", c."note_new",
  (e.kind <> 'leave') AS is_live
FROM (SELECT * FROM orders_tmp_run_events WHERE is_last) e
JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order;

-- ==== merge/apply-whole-rows
-- Writes the snapshot. Untouched rows are copied, and changed rows come from the log.
-- The files become the partition orders_result/ds=20161206 in one step.
COPY (
SELECT p."oid", p."pid", p."num", p."note"
FROM (SELECT "oid", "pid", "num", "note" FROM orders_base WHERE ds = '20161205') p
ANTI JOIN (
SELECT "oid_key" FROM (
  SELECT "oid_old" AS "oid_key", replay_order, CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE optype <> 'T'
  UNION ALL
  SELECT "oid_new" AS "oid_key", replay_order, 'enter' AS kind, is_key_change
  FROM orders_tmp_run_changes
  WHERE is_key_change
) touched
) t ON p."oid" IS NOT DISTINCT FROM t."oid_key"
UNION ALL
SELECT "oid_new" AS "oid", "pid_new" AS "pid", "num_new" AS "num", "note_new" AS "note" FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single WHERE optype <> 'D'
UNION ALL
SELECT "oid_new" AS "oid", "pid_new" AS "pid", "num_new" AS "num", "note_new" AS "note" FROM orders_tmp_run_folded WHERE is_live
) TO (getvariable('target')) (FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB', DICTIONARY_SIZE_LIMIT 2000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 100000, WRITE_BLOOM_FILTER false,
  ROW_GROUPS_PER_FILE 2, PER_THREAD_OUTPUT);

-- ==== merge/spans
-- A span is the time that one row spends under one key. Its id is the order of its first event.
CREATE TEMP TABLE orders_tmp_run_spans AS
SELECT
  e.*,
  MAX(CASE WHEN kind = 'enter' OR previous_kind IN ('none', 'leave') THEN event_order END) OVER (
    PARTITION BY "oid_key" ORDER BY event_order
    ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS span_id
FROM orders_tmp_run_events e;

-- ==== merge/links
-- A key change links the span that it starts to the span that it ends.
CREATE TEMP TABLE orders_tmp_run_links_0 AS
SELECT
  MAX(CASE WHEN kind = 'enter' THEN span_id END) AS later_span,
  MAX(CASE WHEN kind = 'leave' THEN span_id END) AS earlier_span
FROM orders_tmp_run_spans
WHERE is_key_change
GROUP BY replay_order;

-- ==== merge/count-long-links
-- Links that do not yet reach their row's first span.
SELECT COUNT(*) AS long_links
FROM orders_tmp_run_links_0 l
JOIN orders_tmp_run_links_0 further ON further.later_span = l.earlier_span;

-- ==== merge/shorten-links
-- Follow every link one step further, which halves the length of each chain of key changes.
CREATE TEMP TABLE orders_tmp_run_links_1 AS
SELECT l.later_span, COALESCE(further.earlier_span, l.earlier_span) AS earlier_span
FROM orders_tmp_run_links_0 l
LEFT OUTER JOIN orders_tmp_run_links_0 further ON further.later_span = l.earlier_span;

-- ==== merge/row-events
-- The events of each row, across its keys, with their values. The newest has age 1.
CREATE TEMP TABLE orders_tmp_run_row_events AS
SELECT
  c."pid_new", ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) AS "pid_sent",
  c."num_new", ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) AS "num_sent",
  c."note_new", ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) AS "note_sent",
  r.*
FROM (
  SELECT
    s."oid_key",
    s.replay_order, s.event_order, s.kind, s.is_key_change, s.previous_kind, s.is_last,
    COALESCE(l.earlier_span, s.span_id) AS row_id,
    ROW_NUMBER() OVER (PARTITION BY COALESCE(l.earlier_span, s.span_id) ORDER BY s.event_order DESC) AS event_age
  FROM orders_tmp_run_spans s
  LEFT OUTER JOIN orders_tmp_run_links_1 l ON l.later_span = s.span_id
) r
JOIN orders_tmp_run_changes c ON c.replay_order = r.replay_order;

-- ==== merge/fold-partial-rows
-- Folds the events of each row into one, with the newest value sent for each column. With
-- replaces_row, it replaces the previous snapshot's row under that key, and inherits its unsent
-- columns.
CREATE TEMP TABLE orders_tmp_run_folded AS
SELECT
  MAX(CASE WHEN e.previous_kind = 'none' AND e.kind <> 'enter' THEN e."oid_key" END) AS "oid_key",
  MAX(CASE WHEN e.event_age = 1 THEN e."oid_key" END) AS "oid_new",
  MAX(CASE WHEN e.event_age = newest."pid_at" THEN e."pid_new" END) AS "pid_new",
  (COUNT(newest."pid_at") > 0) AS "pid_sent",
  MAX(CASE WHEN e.event_age = newest."num_at" THEN e."num_new" END) AS "num_new",
  (COUNT(newest."num_at") > 0) AS "num_sent",
  MAX(CASE WHEN e.event_age = newest."note_at" THEN e."note_new" END) AS "note_new",
  (COUNT(newest."note_at") > 0) AS "note_sent",
  e.row_id,
  (COUNT(CASE WHEN e.previous_kind = 'none' AND e.kind <> 'enter' THEN 1 END) > 0) AS replaces_row,
  (COUNT(CASE WHEN e.is_last AND e.kind <> 'leave' THEN 1 END) > 0) AS is_live
FROM orders_tmp_run_row_events e
JOIN (
  SELECT
    MIN(CASE WHEN kind <> 'leave' AND "pid_sent" THEN event_age END) AS "pid_at",
    MIN(CASE WHEN kind <> 'leave' AND "num_sent" THEN event_age END) AS "num_at",
    MIN(CASE WHEN kind <> 'leave' AND "note_sent" THEN event_age END) AS "note_at",
    row_id
  FROM orders_tmp_run_row_events
  GROUP BY row_id
) newest ON newest.row_id = e.row_id
GROUP BY e.row_id
UNION ALL
-- If a key's first event is a row entering it, the previous snapshot's row under that key is removed.
SELECT
  "oid_key", "oid_key" AS "oid_new",
  CAST(NULL AS BIGINT) AS "pid_new", FALSE AS "pid_sent",
  CAST(NULL AS BIGINT) AS "num_new", FALSE AS "num_sent",
  CAST(NULL AS VARCHAR) AS "note_new", FALSE AS "note_sent",
  '' AS row_id,
  TRUE AS replaces_row,
  FALSE AS is_live
FROM orders_tmp_run_events
WHERE previous_kind = 'none' AND kind = 'enter';

-- ==== merge/apply-partial-rows
-- Writes the snapshot. Untouched rows are copied, and changed rows take their unsent columns from the
-- previous snapshot.
-- The files become the partition orders_result/ds=20161206 in one step.
COPY (
SELECT
  CASE WHEN f.is_live THEN f."oid_new" ELSE p."oid" END AS "oid",
  CASE WHEN f."pid_sent" THEN f."pid_new" ELSE p."pid" END AS "pid",
  CASE WHEN f."num_sent" THEN f."num_new" ELSE p."num" END AS "num",
  CASE WHEN f."note_sent" THEN f."note_new" ELSE p."note" END AS "note"
FROM (SELECT "oid", "pid", "num", "note" FROM orders_base WHERE ds = '20161205') p
FULL OUTER JOIN (
  SELECT * FROM (
  SELECT * FROM orders_tmp_run_folded
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", "oid_new",
    "pid_new", ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) AS "pid_sent",
    "num_new", ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) AS "num_sent",
    "note_new", ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) AS "note_sent",
    replay_order AS row_id, TRUE AS replaces_row, (optype <> 'D') AS is_live
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
  ) folded
  WHERE replaces_row
) f ON p."oid" IS NOT DISTINCT FROM f."oid_key"
WHERE COALESCE(f.is_live, TRUE)
UNION ALL
SELECT "oid_new" AS "oid", "pid_new" AS "pid", "num_new" AS "num", "note_new" AS "note"
FROM orders_tmp_run_folded
WHERE is_live AND NOT replaces_row
) TO (getvariable('target')) (FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB', DICTIONARY_SIZE_LIMIT 2000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 100000, WRITE_BLOOM_FILTER false,
  ROW_GROUPS_PER_FILE 2, PER_THREAD_OUTPUT);

-- ==== merge/apply-after-truncate
-- The snapshot after a truncate: nothing of the previous one is left.
-- The files become the partition orders_result/ds=20161206 in one step.
COPY (
SELECT "oid_new" AS "oid", "pid_new" AS "pid", "num_new" AS "num", "note_new" AS "note"
FROM orders_tmp_run_folded
WHERE is_live
) TO (getvariable('target')) (FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB', DICTIONARY_SIZE_LIMIT 2000, STRING_DICTIONARY_PAGE_SIZE_LIMIT 100000, WRITE_BLOOM_FILTER false,
  ROW_GROUPS_PER_FILE 2, PER_THREAD_OUTPUT);

-- ==== snapshot/count-rows
SELECT COUNT(*) AS row_count FROM orders_base WHERE ds = '20161205';

-- ==== balance/net-change
-- Counts the inserts and deletes since the last truncate, and the key changes whose row had already left
-- the old key.
SELECT
  COUNT(CASE WHEN kind = 'enter' AND NOT is_key_change THEN 1 END) AS inserts,
  COUNT(CASE WHEN kind = 'leave' AND NOT is_key_change THEN 1 END) AS deletes,
  COUNT(CASE WHEN kind = 'leave' AND is_key_change AND previous_kind = 'leave' THEN 1 END) AS key_changes_without_row
FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last
  FROM orders_tmp_run_events
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", replay_order, CONCAT(replay_order, CASE WHEN CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END = 'leave' THEN '0' ELSE '1' END) AS event_order,
    CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
) e;

-- ==== balance/count-keys
-- Counts the snapshot's rows, and the rows that repeat another row's key.
SELECT COALESCE(SUM(copies), 0) AS row_count, COALESCE(SUM(copies - distinct_keys), 0) AS repeated_keys
FROM (
  SELECT COUNT(*) AS copies, COALESCE(BIT_COUNT(BIT_OR(CAST(1 AS UBIGINT) << CAST(CAST(orders_result."oid" AS BIGINT) & 63 AS UBIGINT))), 1) AS distinct_keys
  FROM orders_result WHERE ds = '20161206'
  GROUP BY CAST(orders_result."oid" AS BIGINT) >> 6
) counted;

-- ==== balance/repeated-keys
-- Keys that the snapshot holds more than once.
SELECT "oid_key", COUNT(*) AS copies
FROM (SELECT "oid" AS "oid_key" FROM orders_result WHERE ds = '20161206') s
GROUP BY "oid_key"
HAVING COUNT(*) > 1
ORDER BY "oid_key"
LIMIT 10;

-- ==== balance/existence-violations
-- Finds the events that expected a row and found none, or the reverse. Each one shifts the row count by
-- one. A load that already held the change can explain only the first event of a key.
CREATE TEMP TABLE orders_tmp_run_existence_violations AS
SELECT
  e."oid_key",
  c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order,
  (e.previous_kind = 'none' AND c.readtime <= '2016-12-06 00:00:00.000000') AS in_overlap
FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last
  FROM orders_tmp_run_events
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", replay_order, CONCAT(replay_order, CASE WHEN CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END = 'leave' THEN '0' ELSE '1' END) AS event_order,
    CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
) e
JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
LEFT OUTER JOIN (
  SELECT "oid" AS "oid_key", TRUE AS is_there FROM orders_base WHERE ds = '20161205'
) p ON p."oid_key" IS NOT DISTINCT FROM e."oid_key"
WHERE (e.kind = 'enter') = (CASE WHEN e.previous_kind = 'none' THEN p.is_there IS NOT NULL ELSE e.previous_kind <> 'leave' END);

-- ==== balance/existence-violations
-- Finds the events that expected a row and found none, or the reverse. Each one shifts the row count by
-- one. A load that already held the change can explain only the first event of a key.
CREATE TEMP TABLE orders_tmp_run_existence_violations AS
SELECT
  e."oid_key",
  c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order,
  (e.previous_kind = 'none' AND c.readtime <= '') AS in_overlap
FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last
  FROM orders_tmp_run_events
) e
JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
WHERE (e.kind = 'enter') = (CASE WHEN e.previous_kind = 'none' THEN FALSE ELSE e.previous_kind <> 'leave' END);

-- ==== balance/overlap-allowance
-- The correction to the expected row count for changes that the load already held.
SELECT COUNT(CASE WHEN kind <> 'enter' THEN 1 END) - COUNT(CASE WHEN kind = 'enter' THEN 1 END) AS allowance
FROM orders_tmp_run_existence_violations
WHERE in_overlap;

-- ==== balance/sample-existence-violations
-- The first changes that make the row count wrong.
SELECT "oid_key", record_id, readtime, optype, kind, is_key_change, event_order
FROM orders_tmp_run_existence_violations
WHERE NOT in_overlap
ORDER BY event_order
LIMIT 10;

-- ==== balance/unknown-columns
-- Finds the rows whose unsent columns are unknown, because the load may already hold their key change.
-- Example: the log moves oid 1 to 2, but the load has the row under 2, so nothing can be copied from 1.
SELECT f."oid_new", c.record_id, c.readtime, f.unsent_column, e.event_order
FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last, row_id, FALSE AS is_single
  FROM orders_tmp_run_row_events
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", replay_order, CONCAT(replay_order, CASE WHEN CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END = 'leave' THEN '0' ELSE '1' END) AS event_order,
    CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last, replay_order AS row_id, TRUE AS is_single
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
) e
JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
LEFT OUTER JOIN orders_tmp_run_existence_violations s ON s.event_order = e.event_order
JOIN (
  SELECT
    "oid_new",
    row_id,
    CASE
      WHEN NOT is_live THEN ''
      WHEN NOT "pid_sent" THEN 'pid'
      WHEN NOT "num_sent" THEN 'num'
      WHEN NOT "note_sent" THEN 'note'
      ELSE ''
    END AS unsent_column
  FROM (
  SELECT * FROM orders_tmp_run_folded
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", "oid_new",
    "pid_new", ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) AS "pid_sent",
    "num_new", ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) AS "num_sent",
    "note_new", ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) AS "note_sent",
    replay_order AS row_id, TRUE AS replaces_row, (optype <> 'D') AS is_live
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
  ) folded
) f ON f.row_id = e.row_id
WHERE f.unsent_column <> '' AND c.readtime <= '2016-12-06 00:00:00.000000'
  AND (COALESCE(s.in_overlap, FALSE) OR (e.kind = 'leave' AND NOT e.is_last))
ORDER BY event_order
LIMIT 10;

-- ==== merge/shared-ids
-- Different changes under one id. A log that does not keep their order of arrival cannot order them.
SELECT record_id, COUNT(*) AS changes
FROM orders_tmp_run_changes
WHERE readtime >= '2016-12-06 00:00:00.000000'
GROUP BY record_id
HAVING COUNT(*) > 1
ORDER BY record_id
LIMIT 10;

-- ==== continuity/previous-row
-- Reads the previous snapshot's row for each key that the changes touch. Usually the key's first event
-- fits the row and no later event needs it. Then the row's values are left out.
CREATE TEMP TABLE orders_tmp_run_previous_row AS
SELECT
  CASE WHEN NOT fits THEN "pid_previous" END AS "pid_previous",
  CASE WHEN NOT fits THEN "num_previous" END AS "num_previous",
  CASE WHEN NOT fits THEN "note_previous" END AS "note_previous",
  "oid_key", row_id, kind, fits
FROM (
  SELECT
    p."pid" AS "pid_previous",
    p."num" AS "num_previous",
    p."note" AS "note_previous",
    e."oid_key", e.row_id, e.kind,
    CASE
      WHEN e.kind = 'enter' OR NOT e.is_single THEN FALSE
      WHEN (e."pid_old" IS NOT NULL OR INSTR(e.old_nulls, ',pid,') > 0) AND NOT (p."pid" IS NOT DISTINCT FROM e."pid_old") THEN FALSE
      WHEN (e."num_old" IS NOT NULL OR INSTR(e.old_nulls, ',num,') > 0) AND NOT (p."num" IS NOT DISTINCT FROM e."num_old") THEN FALSE
      WHEN (e."note_old" IS NOT NULL OR INSTR(e.old_nulls, ',note,') > 0) AND NOT (p."note" IS NOT DISTINCT FROM e."note_old") THEN FALSE
      ELSE TRUE
    END AS fits
  FROM (SELECT "oid", "pid", "num", "note" FROM orders_base WHERE ds = '20161205') p
  JOIN (
    SELECT
      "oid_old" AS "oid_key", CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind,
      replay_order AS row_id, TRUE AS is_single, "pid_old", "num_old", "note_old", old_nulls
    FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
    UNION ALL
    SELECT e."oid_key", e.kind, e.row_id, FALSE AS is_single, "pid_old", "num_old", "note_old", old_nulls
    FROM orders_tmp_run_row_events e
    JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
    WHERE e.previous_kind = 'none'
  ) e ON p."oid" IS NOT DISTINCT FROM e."oid_key"
) found;

-- ==== continuity/breaks-partial-rows
-- Finds the events that do not fit their row. A window over each row's events gives the previous value
-- of each column.
CREATE TEMP TABLE orders_tmp_run_breaks AS
SELECT *
FROM (
  SELECT
    "oid_key",
    "pid_old", CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END AS "pid_previous",
    "num_old", CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END AS "num_previous",
    "note_old", CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END AS "note_previous",
    record_id, readtime, optype, kind, is_key_change, event_order,
    CASE
      WHEN previous_kind = 'none' AND readtime <= '2016-12-06 00:00:00.000000' THEN ''
      WHEN kind = 'enter' AND was_there THEN 'taken'
      WHEN kind <> 'enter' AND NOT was_there THEN 'missing'
      ELSE ''
    END AS violation,
    CONCAT(',',
    CASE WHEN compares AND "pid_state" BETWEEN 0 AND highest_state AND ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) AND NOT (CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END IS NOT DISTINCT FROM "pid_old") THEN 'pid,' ELSE '' END,
    CASE WHEN compares AND "num_state" BETWEEN 0 AND highest_state AND ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) AND NOT (CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END IS NOT DISTINCT FROM "num_old") THEN 'num,' ELSE '' END,
    CASE WHEN compares AND "note_state" BETWEEN 0 AND highest_state AND ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) AND NOT (CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END IS NOT DISTINCT FROM "note_old") THEN 'note,' ELSE '' END, '') AS differing
  FROM (
    SELECT s.*, (kind <> 'enter' AND was_there) AS compares, CASE WHEN readtime <= '2016-12-06 00:00:00.000000' THEN 1 ELSE 3 END AS highest_state
    FROM (
      SELECT
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN CASE WHEN "pid_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "pid_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN CASE WHEN "num_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "num_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN CASE WHEN "note_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "note_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_previous",
        "oid_key", "pid_old", "num_old", "note_old", old_nulls,
        record_id, readtime, optype, kind, is_key_change, event_order, previous_kind, was_there
      FROM (
        SELECT
          e."oid_key", e.row_id,
          c."pid_old", c."pid_new",
          c."num_old", c."num_new",
          c."note_old", c."note_new",
          c.old_nulls, c.new_nulls, c.sends_all, c.record_id, c.readtime, c.optype, c.is_key_change,
          e.kind, e.event_order, e.previous_kind, e.was_there
        FROM (
          SELECT e.*, (e.previous_kind IN ('enter', 'stay') OR (e.previous_kind = 'none' AND s.mismatches IS NOT NULL)) AS was_there
          FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last, row_id, FALSE AS is_single
  FROM orders_tmp_run_row_events
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", replay_order, CONCAT(replay_order, CASE WHEN CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END = 'leave' THEN '0' ELSE '1' END) AS event_order,
    CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last, replay_order AS row_id, TRUE AS is_single
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
          ) e
          LEFT OUTER JOIN (
            SELECT "oid_key", COUNT(CASE WHEN NOT fits THEN 1 END) AS mismatches
            FROM orders_tmp_run_previous_row
            GROUP BY "oid_key"
          ) s ON s."oid_key" IS NOT DISTINCT FROM e."oid_key"
          -- A single change is no break if its before image fits the row, or if it is an insert and
          -- found no row.
          WHERE NOT (e.is_single AND COALESCE(s.mismatches = 0, e.kind = 'enter'))
        ) e
        JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
        UNION ALL
        SELECT
          "oid_key", row_id,
          CAST(NULL AS BIGINT) AS "pid_old", "pid_previous" AS "pid_new",
          CAST(NULL AS BIGINT) AS "num_old", "num_previous" AS "num_new",
          CAST(NULL AS VARCHAR) AS "note_old", "note_previous" AS "note_new",
          '' AS old_nulls, '' AS new_nulls, TRUE AS sends_all, '' AS record_id, '' AS readtime, '' AS optype, FALSE AS is_key_change,
          'previous_row' AS kind, '' AS event_order, 'none' AS previous_kind, FALSE AS was_there
        FROM orders_tmp_run_previous_row
        WHERE kind <> 'enter' AND NOT fits
      ) events
    ) s
  ) known
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) classified
WHERE violation <> '' OR differing <> ',';

-- ==== continuity/breaks-whole-rows
-- Finds the events that do not fit their row, as the snapshot or the previous event left it.
CREATE TEMP TABLE orders_tmp_run_breaks AS
SELECT *
FROM (
  SELECT
    "oid_key",
    "pid_old", CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END AS "pid_previous",
    "num_old", CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END AS "num_previous",
    "note_old", CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END AS "note_previous",
    record_id, readtime, optype, kind, is_key_change, event_order,
    CASE
      WHEN previous_kind = 'none' AND readtime <= '' THEN ''
      WHEN kind = 'enter' AND was_there THEN 'taken'
      WHEN kind <> 'enter' AND NOT was_there THEN 'missing'
      ELSE ''
    END AS violation,
    CONCAT(',',
    CASE WHEN compares AND "pid_state" BETWEEN 0 AND highest_state AND ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) AND NOT (CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END IS NOT DISTINCT FROM "pid_old") THEN 'pid,' ELSE '' END,
    CASE WHEN compares AND "num_state" BETWEEN 0 AND highest_state AND ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) AND NOT (CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END IS NOT DISTINCT FROM "num_old") THEN 'num,' ELSE '' END,
    CASE WHEN compares AND "note_state" BETWEEN 0 AND highest_state AND ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) AND NOT (CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END IS NOT DISTINCT FROM "note_old") THEN 'note,' ELSE '' END, '') AS differing
  FROM (
    SELECT s.*, (kind <> 'enter' AND was_there) AS compares, CASE WHEN readtime <= '' THEN 1 ELSE 3 END AS highest_state
    FROM (
      SELECT
        e."oid_key", c."pid_old", c."num_old", c."note_old", c.old_nulls,
        c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order, e.previous_kind,
        e."pid_previous" AS "pid_previous", 3 AS "pid_state",
        e."num_previous" AS "num_previous", 3 AS "num_state",
        e."note_previous" AS "note_previous", 3 AS "note_state",
        e.was_there
      FROM (
        SELECT e.*, s."pid_previous", s."num_previous", s."note_previous", (s.fits IS NOT NULL) AS was_there
        FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last
  FROM orders_tmp_run_events
  UNION ALL
  SELECT
    "oid_old" AS "oid_key", replay_order, CONCAT(replay_order, CASE WHEN CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END = 'leave' THEN '0' ELSE '1' END) AS event_order,
    CASE WHEN optype = 'I' THEN 'enter' WHEN optype = 'D' OR is_key_change THEN 'leave' ELSE 'stay' END AS kind, is_key_change, 'none' AS previous_kind, TRUE AS is_last
  FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN orders_tmp_run_multi_change_keys b ON b."oid_key" IS NOT DISTINCT FROM c."oid_old") single
        ) e
        LEFT OUTER JOIN orders_tmp_run_previous_row s ON s."oid_key" IS NOT DISTINCT FROM e."oid_key"
        -- A first event is no break if its before image fits the row, or if it is an insert and found no
        -- row.
        WHERE e.previous_kind = 'none' AND NOT COALESCE(s.fits, e.kind = 'enter')
      ) e
      JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
      UNION ALL
      SELECT
        e."oid_key", c."pid_old", c."num_old", c."note_old", c.old_nulls,
        c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order, e.previous_kind,
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."pid_new" END AS "pid_previous", 1 AS "pid_state",
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."num_new" END AS "num_previous", 1 AS "num_state",
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."note_new" END AS "note_previous", 1 AS "note_state",
        (e.previous_kind <> 'leave') AS was_there
      FROM orders_tmp_run_events e
      JOIN orders_tmp_run_changes earlier ON earlier.replay_order = e.previous_order
      JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
    ) s
  ) known
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) classified
WHERE violation <> '' OR differing <> ',';

-- ==== continuity/breaks-whole-rows
-- Finds the events that do not fit their row, as the snapshot or the previous event left it.
CREATE TEMP TABLE orders_tmp_run_breaks AS
SELECT *
FROM (
  SELECT
    "oid_key",
    "pid_old", CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END AS "pid_previous",
    "num_old", CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END AS "num_previous",
    "note_old", CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END AS "note_previous",
    record_id, readtime, optype, kind, is_key_change, event_order,
    CASE
      WHEN previous_kind = 'none' AND readtime <= '' THEN ''
      WHEN kind = 'enter' AND was_there THEN 'taken'
      WHEN kind <> 'enter' AND NOT was_there THEN 'missing'
      ELSE ''
    END AS violation,
    CONCAT(',',
    CASE WHEN compares AND "pid_state" BETWEEN 0 AND highest_state AND ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) AND NOT (CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END IS NOT DISTINCT FROM "pid_old") THEN 'pid,' ELSE '' END,
    CASE WHEN compares AND "num_state" BETWEEN 0 AND highest_state AND ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) AND NOT (CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END IS NOT DISTINCT FROM "num_old") THEN 'num,' ELSE '' END,
    CASE WHEN compares AND "note_state" BETWEEN 0 AND highest_state AND ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) AND NOT (CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END IS NOT DISTINCT FROM "note_old") THEN 'note,' ELSE '' END, '') AS differing
  FROM (
    SELECT s.*, (kind <> 'enter' AND was_there) AS compares, CASE WHEN readtime <= '' THEN 1 ELSE 3 END AS highest_state
    FROM (
      SELECT
        e."oid_key", c."pid_old", c."num_old", c."note_old", c.old_nulls,
        c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order, e.previous_kind,
        CAST(NULL AS BIGINT) AS "pid_previous", 3 AS "pid_state",
        CAST(NULL AS BIGINT) AS "num_previous", 3 AS "num_state",
        CAST(NULL AS VARCHAR) AS "note_previous", 3 AS "note_state",
        e.was_there
      FROM (
        SELECT e.*, FALSE AS was_there
        FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last
  FROM orders_tmp_run_events
        ) e
        -- A first event is no break if its before image fits the row, or if it is an insert and found no
        -- row.
        WHERE e.previous_kind = 'none' AND NOT (e.kind = 'enter')
      ) e
      JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
      UNION ALL
      SELECT
        e."oid_key", c."pid_old", c."num_old", c."note_old", c.old_nulls,
        c.record_id, c.readtime, c.optype, e.kind, e.is_key_change, e.event_order, e.previous_kind,
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."pid_new" END AS "pid_previous", 1 AS "pid_state",
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."num_new" END AS "num_previous", 1 AS "num_state",
        CASE WHEN e.previous_kind <> 'leave' THEN earlier."note_new" END AS "note_previous", 1 AS "note_state",
        (e.previous_kind <> 'leave') AS was_there
      FROM orders_tmp_run_events e
      JOIN orders_tmp_run_changes earlier ON earlier.replay_order = e.previous_order
      JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
    ) s
  ) known
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) classified
WHERE violation <> '' OR differing <> ',';

-- ==== continuity/breaks-partial-rows
-- Finds the events that do not fit their row. A window over each row's events gives the previous value
-- of each column.
CREATE TEMP TABLE orders_tmp_run_breaks AS
SELECT *
FROM (
  SELECT
    "oid_key",
    "pid_old", CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END AS "pid_previous",
    "num_old", CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END AS "num_previous",
    "note_old", CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END AS "note_previous",
    record_id, readtime, optype, kind, is_key_change, event_order,
    CASE
      WHEN previous_kind = 'none' AND readtime <= '' THEN ''
      WHEN kind = 'enter' AND was_there THEN 'taken'
      WHEN kind <> 'enter' AND NOT was_there THEN 'missing'
      ELSE ''
    END AS violation,
    CONCAT(',',
    CASE WHEN compares AND "pid_state" BETWEEN 0 AND highest_state AND ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) AND NOT (CASE WHEN "pid_state" IN (1, 3) THEN "pid_previous" END IS NOT DISTINCT FROM "pid_old") THEN 'pid,' ELSE '' END,
    CASE WHEN compares AND "num_state" BETWEEN 0 AND highest_state AND ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) AND NOT (CASE WHEN "num_state" IN (1, 3) THEN "num_previous" END IS NOT DISTINCT FROM "num_old") THEN 'num,' ELSE '' END,
    CASE WHEN compares AND "note_state" BETWEEN 0 AND highest_state AND ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) AND NOT (CASE WHEN "note_state" IN (1, 3) THEN "note_previous" END IS NOT DISTINCT FROM "note_old") THEN 'note,' ELSE '' END, '') AS differing
  FROM (
    SELECT s.*, (kind <> 'enter' AND was_there) AS compares, CASE WHEN readtime <= '' THEN 1 ELSE 3 END AS highest_state
    FROM (
      SELECT
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN CASE WHEN "pid_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "pid_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "pid_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN CASE WHEN "num_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "num_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "num_previous",
    LAST_VALUE(CASE WHEN kind = 'leave' THEN NULL WHEN ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN CASE WHEN "note_new" IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN FALSE THEN -1 END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_state",
    LAST_VALUE(CASE WHEN kind <> 'leave' THEN "note_new" END IGNORE NULLS) OVER (PARTITION BY row_id ORDER BY event_order ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS "note_previous",
        "oid_key", "pid_old", "num_old", "note_old", old_nulls,
        record_id, readtime, optype, kind, is_key_change, event_order, previous_kind, was_there
      FROM (
        SELECT
          e."oid_key", e.row_id,
          c."pid_old", c."pid_new",
          c."num_old", c."num_new",
          c."note_old", c."note_new",
          c.old_nulls, c.new_nulls, c.sends_all, c.record_id, c.readtime, c.optype, c.is_key_change,
          e.kind, e.event_order, e.previous_kind, e.was_there
        FROM (
          SELECT e.*, (e.previous_kind IN ('enter', 'stay')) AS was_there
          FROM (
  SELECT "oid_key", replay_order, event_order, kind, is_key_change, previous_kind, is_last, row_id, FALSE AS is_single
  FROM orders_tmp_run_row_events
          ) e
        ) e
        JOIN orders_tmp_run_changes c ON c.replay_order = e.replay_order
      ) events
    ) s
  ) known
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) classified
WHERE violation <> '' OR differing <> ',';

-- ==== continuity/totals
-- Counts the day's changes that were compared, and those that did not fit.
SELECT
  MAX("pid_differs") AS "pid_differs",
  MAX("num_differs") AS "num_differs",
  MAX("note_differs") AS "note_differs",
  MAX(mismatches) AS mismatches, MAX(missing) AS missing, MAX(taken) AS taken,
  MAX(changes) AS changes, MAX(before_images) AS before_images
FROM (
  SELECT
    COUNT(CASE WHEN INSTR(differing, ',pid,') > 0 THEN 1 END) AS "pid_differs",
    COUNT(CASE WHEN INSTR(differing, ',num,') > 0 THEN 1 END) AS "num_differs",
    COUNT(CASE WHEN INSTR(differing, ',note,') > 0 THEN 1 END) AS "note_differs",
    COUNT(CASE WHEN differing <> ',' THEN 1 END) AS mismatches,
    COUNT(CASE WHEN violation = 'missing' THEN 1 END) AS missing,
    COUNT(CASE WHEN violation = 'taken' THEN 1 END) AS taken,
    CAST(0 AS BIGINT) AS changes,
    CAST(0 AS BIGINT) AS before_images
  FROM orders_tmp_run_breaks
  UNION ALL
  SELECT
    CAST(0 AS BIGINT) AS "pid_differs",
    CAST(0 AS BIGINT) AS "num_differs",
    CAST(0 AS BIGINT) AS "note_differs",
    CAST(0 AS BIGINT) AS mismatches, CAST(0 AS BIGINT) AS missing, CAST(0 AS BIGINT) AS taken,
    COUNT(*) AS changes,
    COUNT(CASE
      WHEN optype = 'I' THEN NULL
      WHEN ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) THEN 1
      WHEN ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) THEN 1
      WHEN ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) THEN 1
      ELSE CAST(NULL AS INT)
    END) AS before_images
  FROM (SELECT * FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE replay_order > (SELECT MAX(replay_order) FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent WHERE optype = 'T')) replayed
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) both_kinds;

-- ==== continuity/totals
-- Counts the day's changes that were compared, and those that did not fit.
SELECT
  MAX("pid_differs") AS "pid_differs",
  MAX("num_differs") AS "num_differs",
  MAX("note_differs") AS "note_differs",
  MAX(mismatches) AS mismatches, MAX(missing) AS missing, MAX(taken) AS taken,
  MAX(changes) AS changes, MAX(before_images) AS before_images
FROM (
  SELECT
    COUNT(CASE WHEN INSTR(differing, ',pid,') > 0 THEN 1 END) AS "pid_differs",
    COUNT(CASE WHEN INSTR(differing, ',num,') > 0 THEN 1 END) AS "num_differs",
    COUNT(CASE WHEN INSTR(differing, ',note,') > 0 THEN 1 END) AS "note_differs",
    COUNT(CASE WHEN differing <> ',' THEN 1 END) AS mismatches,
    COUNT(CASE WHEN violation = 'missing' THEN 1 END) AS missing,
    COUNT(CASE WHEN violation = 'taken' THEN 1 END) AS taken,
    CAST(0 AS BIGINT) AS changes,
    CAST(0 AS BIGINT) AS before_images
  FROM orders_tmp_run_breaks
  UNION ALL
  SELECT
    CAST(0 AS BIGINT) AS "pid_differs",
    CAST(0 AS BIGINT) AS "num_differs",
    CAST(0 AS BIGINT) AS "note_differs",
    CAST(0 AS BIGINT) AS mismatches, CAST(0 AS BIGINT) AS missing, CAST(0 AS BIGINT) AS taken,
    COUNT(*) AS changes,
    COUNT(CASE
      WHEN optype = 'I' THEN NULL
      WHEN ("pid_old" IS NOT NULL OR INSTR(old_nulls, ',pid,') > 0) THEN 1
      WHEN ("num_old" IS NOT NULL OR INSTR(old_nulls, ',num,') > 0) THEN 1
      WHEN ("note_old" IS NOT NULL OR INSTR(old_nulls, ',note,') > 0) THEN 1
      ELSE CAST(NULL AS INT)
    END) AS before_images
  FROM orders_tmp_run_changes
  WHERE readtime >= '2016-12-06 00:00:00.000000'
) both_kinds;

-- ==== continuity/samples
-- The first breaks of each kind.
SELECT *
FROM (
  SELECT b.*, ROW_NUMBER() OVER (PARTITION BY violation ORDER BY event_order) AS place
  FROM orders_tmp_run_breaks b
) numbered
WHERE place <= 10
ORDER BY event_order
LIMIT 30;

-- ==== source-rows/differences
-- Rows that only the dump has, that only the snapshot has, or that differ.
CREATE TEMP TABLE orders_tmp_run_differences AS
SELECT *
FROM (
  SELECT
    COALESCE(d."oid_value", s."oid_previous") AS "oid_key",
    d."pid_value", s."pid_previous",
    d."num_value", s."num_previous",
    d."note_value", s."note_previous",
    CASE WHEN s.is_there IS NULL THEN 'missing' WHEN d.place IS NULL THEN 'extra' ELSE '' END AS violation,
    CONCAT(',',
    CASE WHEN s.is_there AND d.place IS NOT NULL AND NOT (d."pid_value" IS NOT DISTINCT FROM s."pid_previous") THEN 'pid,' ELSE '' END,
    CASE WHEN s.is_there AND d.place IS NOT NULL AND NOT (d."num_value" IS NOT DISTINCT FROM s."num_previous") THEN 'num,' ELSE '' END,
    CASE WHEN s.is_there AND d.place IS NOT NULL AND NOT (d."note_value" IS NOT DISTINCT FROM s."note_previous") THEN 'note,' ELSE '' END, '') AS differing
  FROM orders_tmp_run_load d
  FULL OUTER JOIN (
    SELECT "oid" AS "oid_previous", "pid" AS "pid_previous", "num" AS "num_previous", "note" AS "note_previous", TRUE AS is_there FROM orders_result WHERE ds = '20161206'
  ) s ON d."oid_value" IS NOT DISTINCT FROM s."oid_previous"
) compared
WHERE violation <> '' OR differing <> ',';

-- ==== source-rows/totals
SELECT
  COUNT(CASE WHEN INSTR(differing, ',pid,') > 0 THEN 1 END) AS "pid_differs",
  COUNT(CASE WHEN INSTR(differing, ',num,') > 0 THEN 1 END) AS "num_differs",
  COUNT(CASE WHEN INSTR(differing, ',note,') > 0 THEN 1 END) AS "note_differs",
  COUNT(CASE WHEN violation = '' THEN 1 END) AS mismatches,
  COUNT(CASE WHEN violation = 'missing' THEN 1 END) AS missing,
  COUNT(CASE WHEN violation = 'extra' THEN 1 END) AS extra
FROM orders_tmp_run_differences;

-- ==== source-rows/samples
-- The lowest keys of each kind of difference.
SELECT *
FROM (
  SELECT d.*, ROW_NUMBER() OVER (PARTITION BY violation ORDER BY "oid_key") AS place
  FROM orders_tmp_run_differences d
) numbered
WHERE place <= 10
ORDER BY violation, place
LIMIT 30;

-- ==== changes/changes
-- Copies each distinct record, with its replay order, its old and new key, and its two images.
CREATE TEMP TABLE orders_tmp_run_changes AS
SELECT
  c.*,
  (optype = 'U' AND NOT ("oid_old" IS NOT DISTINCT FROM "oid_new")) AS is_key_change,
  CASE
    WHEN optype <> 'U' THEN FALSE
    WHEN NOT ("pid_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',pid,') > 0) THEN TRUE
    WHEN NOT ("num_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',num,') > 0) THEN TRUE
    WHEN NOT ("note_new" IS NOT NULL OR sends_all OR INSTR(new_nulls, ',note,') > 0) THEN TRUE
    ELSE FALSE
  END AS is_partial
FROM (
    SELECT
      -- CHR(1) sorts below every character of an id, so ids of different widths still order as text.
      CONCAT('000', record_id, CHR(1), LPAD(CAST(first_arrival AS STRING), 19, '0')) AS replay_order,
      record_id,
      optype,
      readtime,
      copies,
      CASE WHEN optype = 'I' THEN "oid_after" WHEN COALESCE(INSTR(before_nulls, ',oid,') > 0, FALSE) THEN "oid_before"
        ELSE COALESCE("oid_before", "oid_after") END AS "oid_old",
      CASE WHEN optype = 'I' OR COALESCE(INSTR(after_nulls, ',oid,') > 0, FALSE) THEN "oid_after"
        ELSE COALESCE("oid_after", "oid_before") END AS "oid_new",
      "pid_before" AS "pid_old", "pid_after" AS "pid_new",
      "num_before" AS "num_old", "num_after" AS "num_new",
      "note_before" AS "note_old", "note_after" AS "note_new",
      COALESCE(before_nulls, '') AS old_nulls,
      COALESCE(after_nulls, '') AS new_nulls,
      (optype = 'I') AS sends_all,
      CASE
        WHEN optype <> 'U' OR after_nulls IS NOT NULL THEN ''
        WHEN "pid_after" IS NULL THEN 'pid'
        WHEN "num_after" IS NULL THEN 'num'
        WHEN "note_after" IS NULL THEN 'note'
        WHEN NOT (("oid_before" IS NOT NULL) AND ("oid_after" IS NOT NULL)) THEN ''
        WHEN ("oid_before" IS NULL) <> ("oid_after" IS NULL) THEN 'oid'
        ELSE ''
      END AS ambiguous_column
    FROM (
      SELECT
        "oid_before", "oid_after",
        "pid_before", "pid_after",
        "num_before", "num_after",
        "note_before", "note_after",
        record_id, optype, readtime, before_nulls, after_nulls,
        MIN(arrival) AS first_arrival,
        COUNT(*) AS copies
      FROM (
        SELECT
      CASE WHEN optype = 'I' THEN "oid_after" WHEN COALESCE(INSTR(before_nulls, ',oid,') > 0, FALSE) THEN "oid_before"
        ELSE COALESCE("oid_before", "oid_after") END AS "oid_old",
      CASE WHEN optype = 'I' OR COALESCE(INSTR(after_nulls, ',oid,') > 0, FALSE) THEN "oid_after"
        ELSE COALESCE("oid_after", "oid_before") END AS "oid_new",
        "oid_before", "oid_after",
        "pid_before", "pid_after",
        "num_before", "num_after",
        "note_before", "note_after",
        record_id, optype, readtime, before_nulls, after_nulls, arrival
        FROM orders_log WHERE ds IN ('20161206') AND readtime >= '2016-12-06 00:00:00.000000' AND readtime < '2016-12-07 00:00:00.000000'
      ) l
      LEFT OUTER JOIN orders_tmp_run_wanted leaving ON leaving."oid_value" IS NOT DISTINCT FROM l."oid_old"
      LEFT OUTER JOIN orders_tmp_run_wanted entering ON entering."oid_value" IS NOT DISTINCT FROM l."oid_new"
      WHERE optype = 'T' OR leaving.order_limit IS NOT NULL OR entering.order_limit IS NOT NULL
      GROUP BY
        "oid_before", "oid_after",
        "pid_before", "pid_after",
        "num_before", "num_after",
        "note_before", "note_after",
        record_id, optype, readtime, before_nulls, after_nulls
    ) distinct_records
) c;

-- ==== history/changes
-- The newest changes under the wanted key, and truncates.
SELECT
  "oid_old", "oid_new",
  "pid_old", "pid_new",
  "num_old", "num_new",
  "note_old", "note_new",
  old_nulls, new_nulls, sends_all, is_key_change, optype, record_id, readtime, replay_order
FROM (SELECT c.* FROM orders_tmp_run_changes c ANTI JOIN (SELECT replay_order FROM orders_tmp_run_repeats WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent
WHERE replay_order < (SELECT MAX(order_limit) FROM orders_tmp_run_wanted)
ORDER BY replay_order DESC
LIMIT 100;

-- ==== history/row
-- A snapshot's row under the wanted key.
SELECT s."oid", s."pid", s."num", s."note"
FROM (SELECT "oid", "pid", "num", "note" FROM orders_result WHERE ds = '20161206') s
JOIN orders_tmp_run_wanted w ON s."oid" IS NOT DISTINCT FROM w."oid_value";

-- ==== snapshot/first-row
-- Shows that every column can be read.
SELECT * FROM orders_result WHERE ds = '20161206' LIMIT 1;

-- ==== snapshot/export
SELECT "oid", "pid", "num", "note"
FROM orders_result WHERE ds = '20161206'
ORDER BY "oid";
