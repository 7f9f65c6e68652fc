<#function onlyIf condition value><#return "CASE WHEN NOT (${condition}) THEN ERROR('not exact') ELSE ${value} END"></#function>
<#function inCalendar time><#return "${time} BETWEEN TIMESTAMP '0001-01-01' AND TIMESTAMP '9999-12-31 23:59:59.999999'"></#function>
<#function converted source>
  <#local stored = "f." + quote(source.storedName)>
  <#local type = typeName(source.column.type)>
  <#local cast = "CAST(${stored} AS ${type})">
  <#local castsBack = "CAST(${cast} AS ${source.storedType}) = ${stored}">
  <#switch source.conversion.name()>
    <#on "EXACT_NUMBER">
      <#return onlyIf(castsBack, cast)>
    <#on "FLOATING_POINT">
      <#local nan = onlyIf("NOT SIGNBIT(${stored})", "CAST('NaN' AS ${type})")>
      <#return "CASE WHEN ${stored} = 0 THEN 0 WHEN ISNAN(${stored}) THEN ${nan} ELSE ${stored} END">
    <#on "TEXT">
      <#return onlyIf("STRLEN(${cast}) <= ${maxValueBytes}", ("${source.column.type}" == "char")?then("RTRIM(${cast}, ' ')", cast))>
    <#on "BYTES">
      <#return onlyIf("OCTET_LENGTH(${stored}) <= ${maxValueBytes}", stored)>
    <#on "WALL_TIME">
      <#return onlyIf("${castsBack} AND ${inCalendar(cast)}", cast)>
    <#on "INSTANT">
      <#local utc = "MAKE_TIMESTAMP(EPOCH_US(${stored}))">
      <#local wall = "${utc} + TO_SECONDS(${offset.seconds})">
      <#return onlyIf("ISFINITE(${stored}) AND EPOCH(${utc}) >= ${offset.sinceEpochSecond} AND ${inCalendar(utc)} AND ${inCalendar(wall)}", wall)>
    <#on "NONE">
      <#return stored>
  </#switch>
</#function>
INSERT INTO ${staging}
SELECT
<#list sources as source>
  ${converted(source)},
</#list>
  CAST(${placeBase} AS BIGINT) + file_row_number + 1
FROM read_parquet(${filePath(path)}, hive_partitioning = false) f
