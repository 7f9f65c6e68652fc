-- The same rows give the same sum, in any order. Each value is hashed by itself, so that two cannot run together.
SELECT COUNT(*) AS row_count, CAST(COALESCE(SUM(CAST(<@hashNumber>CONCAT(''<#list table.columns as c>,
    COALESCE(MD5(${exactText(c)}), '-')</#list>)</@hashNumber> AS DECIMAL(38,0))), 0) AS STRING) AS digest
FROM ${rowsOf(snapshot)}
