<#assign newRow = table.columns?map(c -> "${col(c, '_new')} AS ${col(c)}")?join(", ")>
-- Writes the snapshot. Untouched rows are copied, and changed rows come from the log.
<@overwrite>
SELECT ${colList(table.columns, "", "p.")}
FROM (SELECT ${colList(table.columns)} FROM ${rowsOf(previous)}) p
${antiJoin} (
<#include "touched-keys.sql.ftl">
) t ON ${sameKey("p.", "", "t.", "_key")}
UNION ALL
SELECT ${newRow} FROM ${singleChanges()} WHERE optype <> 'D'
UNION ALL
SELECT ${newRow} FROM ${scratch.name("folded")} WHERE is_live
</@overwrite>
