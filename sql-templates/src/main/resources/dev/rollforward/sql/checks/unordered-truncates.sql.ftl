-- The first changes whose order is unknown, because they share the id of a truncate, and one of the two came both before and after the other.
WITH <@changes/>
SELECT ${colList(table.key, "_before", "c.")}, c.record_id, c.readtime, c.arrival
FROM (SELECT * FROM changes WHERE optype <> 'T' AND readtime >= '${dayStart}') c
JOIN (SELECT * FROM changes WHERE optype = 'T') t ON t.record_id = c.record_id
WHERE (c.arrival < t.arrival) <> (c.last_arrival < t.last_arrival)
ORDER BY c.arrival
LIMIT ${samples}
