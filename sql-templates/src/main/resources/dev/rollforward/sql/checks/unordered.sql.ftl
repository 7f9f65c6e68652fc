<#include "judged.ftl">
-- The first changes whose order is unknown, because an earlier change of their row, under the same id, came again after them.
WITH <@judged/>
SELECT ${colList(table.key, "_key")}, ${eventDetails}
FROM judged
WHERE is_unordered AND ${isToday}
ORDER BY event_order
LIMIT ${samples}
