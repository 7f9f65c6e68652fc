-- The correction to the expected row count for changes that the load already held.
SELECT ${countOf("kind <> 'enter'")} - ${countOf("kind = 'enter'")} AS allowance
FROM ${scratch.name("existence_violations")}
WHERE in_overlap
