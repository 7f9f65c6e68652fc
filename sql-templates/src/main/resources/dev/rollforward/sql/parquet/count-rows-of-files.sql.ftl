SELECT file_name AS path, num_rows AS row_count FROM parquet_file_metadata([<#list paths as path>${filePath(path)}<#sep>, </#list>])
