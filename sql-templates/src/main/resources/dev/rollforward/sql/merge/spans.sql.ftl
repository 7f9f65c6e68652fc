-- A span is the time that one row spends under one key. Only the keys that key changes touch are here.
<@createScratch/>
WITH <@events/>,
<#if shape.collisions>
<@collisions/>,
</#if>
moved_keys AS (
  SELECT ${colList(table.key, "_key")} FROM events WHERE ${movesRow()}
),
moved_events AS (
  SELECT e.* FROM events e ${semiJoin} moved_keys moved ON ${sameKey("moved.", "_key", "e.", "_key")}
),
numbered AS (
<@numberEvents "moved_events"/>
),
span_starts AS (
  SELECT ${sequenceColumns()}, step, optype, kind, ${orderText()} AS change_order, ${eventOrderText()} AS event_order,
    (kind = 'enter' OR COALESCE(LAG(kind) OVER (PARTITION BY ${sequenceColumns()} ORDER BY step), 'leave') = 'leave') AS starts_span
  FROM numbered
)
SELECT *, ${lastKnown("CASE WHEN starts_span THEN event_order END")} OVER (PARTITION BY ${sequenceColumns()} ORDER BY step ${soFar}) AS span
FROM span_starts
