COPY (
  SELECT * FROM read_parquet([<#list paths as path>${filePath(path)}<#sep>, </#list>], hive_partitioning = false)
) TO ${text(target)} (${parquetOptions})
