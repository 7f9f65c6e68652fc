-- Counts the inserts and deletes since the last truncate, and the key changes whose row had already left
-- the old key.
SELECT
  ${countOf("kind = 'enter' AND NOT is_key_change")} AS inserts,
  ${countOf("kind = 'leave' AND NOT is_key_change")} AS deletes,
  ${countOf("kind = 'leave' AND is_key_change AND previous_kind = 'leave'")} AS key_changes_without_row
FROM (
<@allEvents/>
) e
