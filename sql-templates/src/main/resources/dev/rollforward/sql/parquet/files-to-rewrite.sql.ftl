<#assign files = "[" + paths?map(path -> filePath(path))?join(", ") + "]">
<#assign rows = "read_parquet(${files}, hive_partitioning = false, filename = '#file')">
<#assign touched = "(" + keys?remove_ending(";") + ")">
<#function hasNull suffix><#return key?map(k -> col(k, suffix) + " IS NULL")?join(" OR ")></#function>
-- Finds the files that hold one of the keys, and the files that are too small to keep. DuckDB skips
-- whole row groups only for =, so NULL keys have their own query.
SELECT p."#file" AS path FROM ${rows} p
SEMI JOIN (FROM ${touched}<#if sampled> USING SAMPLE 1% (bernoulli, 1)</#if>) k ON ${key?map(k -> "p.${col(k)} = k.${col(k, '_key')}")?join(" AND ")}
<#if !sampled>
UNION
SELECT "#file" FROM ${rows} WHERE (${hasNull("")}) AND EXISTS (SELECT 1 FROM ${touched} WHERE ${hasNull("_key")})
</#if>
UNION
SELECT file_name FROM parquet_file_metadata(${files}) WHERE num_rows < 50000 AND file_size_bytes < 4000000
