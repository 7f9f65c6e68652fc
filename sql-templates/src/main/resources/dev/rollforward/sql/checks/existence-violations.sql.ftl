<#include "judged.ftl">
-- The first changes that make the row count wrong: they expected a row and found none, or the reverse.
WITH <@judged/>
SELECT ${colList(table.key, "_key")}, ${eventDetails}
FROM judged
WHERE violation IN ('missing', 'taken')
ORDER BY event_order
LIMIT ${samples}
