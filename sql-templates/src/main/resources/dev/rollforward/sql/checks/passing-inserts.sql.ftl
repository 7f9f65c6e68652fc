<#include "judged.ftl">
-- The first inserts onto a live key whose own row left again, so that the older row stayed.
WITH <@judged/>
SELECT ${colList(table.key, "_key")}, ${eventDetails}
FROM judged
WHERE only_passes AND ${isToday}
ORDER BY event_order
LIMIT ${samples}
