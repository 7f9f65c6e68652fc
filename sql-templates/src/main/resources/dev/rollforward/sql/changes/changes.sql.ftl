<#function hasKey image><#return "(" + table.key?map(k -> col(k, "_" + image) + " IS NOT NULL")?join(" OR ") + ")"></#function>
<#-- Whether an image sent a key column as NULL. If the log does not say, the settings decide. -->
<#function sentAsNull image k>
  <#return "COALESCE(${isListed(k, image + '_nulls')}, ${wholeRows?then(hasKey(image), 'FALSE')})">
</#function>
<#macro bothKeys>
<#list table.key as k>
      CASE WHEN optype = 'I' THEN ${col(k, "_after")} WHEN ${sentAsNull("before", k)} THEN ${col(k, "_before")}
        ELSE COALESCE(${col(k, "_before")}, ${col(k, "_after")}) END AS ${col(k, "_old")},
      CASE WHEN optype = 'I' OR ${sentAsNull("after", k)} THEN ${col(k, "_after")}
        ELSE COALESCE(${col(k, "_after")}, ${col(k, "_before")}) END AS ${col(k, "_new")},
</#list>
</#macro>
<#macro content>
<#list table.columns as c>
        ${col(c, "_before")}, ${col(c, "_after")},
</#list>
        record_id, optype, readtime, before_nulls, after_nulls<#rt>
</#macro>
-- Copies each distinct record, with its replay order, its old and new key, and its two images.
<#if created??>
<@createScratch/>
</#if>
SELECT
  c.*,
  (optype = 'U' AND NOT (${sameKey("", "_old", "", "_new")})) AS is_key_change,
  CASE
    WHEN optype <> 'U' THEN FALSE
<#list table.attributes as a>
    WHEN NOT ${isSent(a)} THEN TRUE
</#list>
    ELSE FALSE
  END AS is_partial
FROM (
    SELECT
      -- CHR(1) sorts below every character of an id, so ids of different widths still order as text.
      CONCAT(${epoch()}, record_id, CHR(1)<#if idsRepeat>, LPAD(CAST(first_arrival AS STRING), 19, '0')</#if>) AS replay_order,
      record_id,
      optype,
      readtime,
      ${idsRepeat?then("copies", "CAST(1 AS BIGINT) AS copies")},
<@bothKeys/>
<#list table.attributes as a>
      ${col(a, "_before")} AS ${col(a, "_old")}, ${col(a, "_after")} AS ${col(a, "_new")},
</#list>
      COALESCE(before_nulls, '') AS old_nulls,
      COALESCE(after_nulls, '') AS new_nulls,
      (optype = 'I'<#if wholeRows> OR after_nulls IS NULL</#if>) AS sends_all,
      CASE
        WHEN optype <> 'U' OR after_nulls IS NOT NULL THEN ''
<#list table.attributes as a>
        WHEN ${col(a, "_after")} IS NULL THEN ${text(a.name)}
</#list>
        WHEN NOT (${hasKey("before")} AND ${hasKey("after")}) THEN ''
<#list table.key as k>
        WHEN (${col(k, "_before")} IS NULL) <> (${col(k, "_after")} IS NULL) THEN ${text(k.name)}
</#list>
        ELSE ''
      END AS ambiguous_column
<#if !idsRepeat>
    FROM ${logRows()}
<#else>
    FROM (
      SELECT
<@content/>,
        MIN(arrival) AS first_arrival,
        COUNT(*) AS copies
<#if wanted??>
      FROM (
        SELECT
<@bothKeys/>
<@content/>, arrival
        FROM ${logRows(true)}
      ) l
      LEFT OUTER JOIN ${wanted} leaving ON ${sameKey("leaving.", "_value", "l.", "_old")}
      LEFT OUTER JOIN ${wanted} entering ON ${sameKey("entering.", "_value", "l.", "_new")}
      WHERE optype = 'T' OR leaving.order_limit IS NOT NULL OR entering.order_limit IS NOT NULL
<#else>
      FROM ${logRows(true)}
</#if>
      GROUP BY
<@content/>

    ) distinct_records
</#if>
) c
