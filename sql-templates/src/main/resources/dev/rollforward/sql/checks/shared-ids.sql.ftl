-- Different changes under one id. A log that does not keep their order of arrival cannot order them.
WITH <@changes/>
SELECT record_id, COUNT(*) AS changes
FROM changes
WHERE readtime >= '${dayStart}'
GROUP BY record_id
HAVING COUNT(*) > 1
ORDER BY record_id
LIMIT ${samples}
