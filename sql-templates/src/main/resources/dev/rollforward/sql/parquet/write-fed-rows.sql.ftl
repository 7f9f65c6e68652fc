COPY (
  SELECT <#list columns as c>${("${c.type}" == "binary")?then("FROM_BASE64(${col(c)}) AS ", "")}${col(c)}<#sep>, </#list>
  FROM fed_rows(${ticket})
) TO ${text(path)} (${parquetOptions})
