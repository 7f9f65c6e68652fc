<#ftl encoding="UTF-8">
<#--
  The saved page, and the HTML part of a mail. Mail clients drop scripts, SVG and remote files, and
  some drop the style sheet. So the style sheet holds only refinements and the layout for phones.
  Keep a table's row short: a report of 200 tables must stay under Gmail's size limit.
-->
<#assign
  ink = "#1f2933" grey = "#5f6b7a" rule = "#e1e5ea" bar = "#9db4cf" newestBar = "#2f5f98"
  sans = "-apple-system,'Segoe UI',Roboto,Helvetica,Arial,'PingFang SC','Microsoft YaHei',sans-serif"
  mono = "font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:13px"
  looks = {
    "FAIL": {"word": "fail", "sign": "✕", "ink": "#b42318", "paper": "#fef3f2"},
    "WARN": {"word": "warn", "sign": "▲", "ink": "#935400", "paper": "#fff8e6"},
    "PASS": {"word": "pass", "sign": "✓", "ink": "#17703f", "paper": "#eef8f1"},
    "NOT_CHECKED": {"word": "not checked", "sign": "○", "ink": grey, "paper": "#f3f5f7"}}
  headline = digest.headline
  look = looks[headline.verdict]>

<#macro heading>
  <h2 style="margin:32px 0 10px;font-size:13px;letter-spacing:.06em;text-transform:uppercase;color:${grey}"><#nested></h2>
</#macro>

<#macro status value>${looks[value].sign}&nbsp;${looks[value].word}</#macro>

<#macro value text><#if text == "NULL"><i style="color:${grey}">NULL</i><#else>${text}</#if></#macro>

<#macro counts table>
  <div style="overflow-x:auto">
    <table cellpadding="4" cellspacing="0" style="margin-top:8px;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums;overflow-wrap:normal;word-break:normal">
      <tr align="right" valign="bottom" style="font-size:12px;color:${grey}">
        <td></td><#list table.headings as name><td style="padding-left:14px">${name}</td></#list>
      </tr>
      <#list table.rows as row>
        <tr align="right" style="border-top:1px solid ${rule}">
          <td align="left" style="padding-left:0">${row.operation}</td>
          <#list row.cells as cell>
            <#if cell.isUnequal>
              <td bgcolor="${looks.FAIL.paper}" style="color:${looks.FAIL.ink}"><b>≠&nbsp;${cell.text}</b></td>
            <#else>
              <td>${cell.text}</td>
            </#if>
          </#list>
        </tr>
      </#list>
    </table>
  </div>
</#macro>

<#macro samples check>
  <#list check.tables as table><@counts table/></#list>
  <#list check.samples as sample>
    <#if sample.key?has_content || sample.differences?has_content || sample.more?has_content>
      <div style="margin-top:10px;padding-left:12px;border-left:2px solid ${rule};font-size:14px">
        <#if sample.key?has_content><b style="${mono};white-space:pre-wrap">${sample.key}</b>&ensp;</#if>
        ${sample.problem}
        <#list sample.differences>
          <table width="100%" cellpadding="3" cellspacing="0" style="table-layout:fixed;margin-top:2px;${mono}">
            <tr align="left" style="font-family:${sans};font-size:12px;color:${grey}">
              <td width="30%" style="padding-left:0">Column</td><td>Expected</td><td>Found</td>
            </tr>
            <#items as difference>
              <tr valign="top">
                <td style="padding-left:0">${difference.column}</td>
                <td style="white-space:pre-wrap"><@value difference.expected/></td>
                <td style="white-space:pre-wrap"><@value difference.found/></td>
              </tr>
            </#items>
          </table>
        </#list>
        <#if sample.more?has_content><div style="color:${grey}">${sample.more}</div></#if>
      </div>
    <#else>
      <div style="margin-top:4px;${mono};white-space:pre-wrap;color:${grey}">${sample.problem}</div>
    </#if>
  </#list>
  <#if check.more?has_content><div style="margin-top:8px;font-size:13px;color:${grey}">${check.more}</div></#if>
  <#if check.otherDays?has_content><div style="margin-top:8px;font-size:13px">${check.otherDays}</div></#if>
</#macro>

<#macro card day>
  <div style="margin-bottom:12px;padding:14px 16px;border:1px solid ${rule};border-radius:8px">
    <h3 style="margin:0;font-size:16px">${day.table} <span style="font-weight:normal;color:${grey}">for&nbsp;${day.day}</span></h3>
    <#list day.checks as check>
      <div style="margin-top:10px">
        <b style="color:${looks[check.status].ink}"><@status check.status/></b>&ensp;<b>${check.name}</b>&ensp;
        <#list check.summary as line>${line}<#sep><br></#list>
        <@samples check/>
      </div>
    </#list>
    <#if day.closedBy?has_content><div style="margin-top:14px"><b>Closed</b> by ${day.closedBy}</div></#if>
    <#if day.command?has_content>
      <div style="margin-top:14px;padding:9px 12px;background:#f3f5f7;border-radius:6px">
        <div style="font-size:12px;color:${grey}">Run next</div>
        <code style="${mono};white-space:pre-wrap">${day.command}</code>
      </div>
    </#if>
  </div>
</#macro>

<#-- A bar is a border, since Outlook ignores the height of an empty block. -->
<#macro bars chart>
  <table role="img" aria-label="Changes on each of the last 14 days" width="84" cellpadding="0" cellspacing="0" style="table-layout:fixed;width:84px;height:23px;border-bottom:1px solid ${rule};font-size:0;line-height:0">
    <tr valign="bottom">
      <#list chart.bars as day>
        <td title="${day.label}"><div style="width:5px;border-top:${day.height?c}px solid ${day?is_last?then(newestBar, bar)}"></div></td>
      </#list>
    </tr>
  </table>
</#macro>

<#macro tableRow row>
  <tr align="right"<#if !compact> style="border-top:1px solid ${rule}"</#if>>
    <td align="left" style="color:${looks[row.verdict].ink}"><@status row.verdict/></td>
    <td align="left" class="t"><b>${row.table}</b><#t>
      <#if row.remarks?has_content><div style="font-size:13px;color:${grey}">${row.remarks}</div></#if><#t>
      <div class="p" style="display:none">${row.brief}</div><#t>
    </td>
    <#list headings as name><td class="n">${row.figures[name?index]!"–"}</td></#list>
    <#if compact><td class="c">${row.chart.blocks}</td><#else><td><@bars row.chart/></td></#if>
  </tr>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width,initial-scale=1">
  <meta name="color-scheme" content="light">
  <title>${headline.label}: ${headline.title} ${headline.period}</title>
  <style>
    .list>tbody>tr{border-top:1px solid ${rule}}
    .t{overflow-wrap:anywhere;word-break:break-word}
    .t b{font-weight:600}
    .c{white-space:nowrap;font-family:monospace;font-size:10px;color:${newestBar}}
    @media (max-width:680px){
      .page{padding:16px 12px!important}
      .n{display:none!important}
      .list>*>tr>*{padding:6px 3px}
      .t b{font-size:13px}
      .p{display:block!important;font-size:13px;color:${grey}}
    }
  </style>
</head>
<body style="margin:0;background:#ffffff">
<div class="page" style="max-width:860px;margin:0 auto;padding:28px 24px;background:#ffffff;color:${ink};font-family:${sans};font-size:15px;line-height:1.45;overflow-wrap:anywhere;word-break:break-word">
  <table role="presentation" width="100%" cellpadding="0" cellspacing="0">
    <tr>
      <td bgcolor="${look.paper}" style="padding:18px 20px;border-left:5px solid ${look.ink};border-radius:8px">
        <div style="font-size:14px;color:${grey}"><b style="letter-spacing:.06em;color:${look.ink}">${look.sign} ${headline.label}</b>&emsp;${headline.period}</div>
        <h1 style="margin:4px 0;font-size:24px;line-height:1.25">${headline.title}</h1>
        <div style="font-size:14px;color:${grey}">${headline.checkCounts}</div>
      </td>
    </tr>
  </table>

  <#list digest.problems>
    <@heading>What needs attention</@heading>
    <#items as day><@card day/></#items>
  </#list>
  <#if digest.moreProblems?has_content><p style="margin:0">${digest.moreProblems}</p></#if>

  <#list digest.notices>
    <@heading>Notes</@heading>
    <ul style="margin:0;padding-left:20px"><#items as notice><li>${notice}</li></#items></ul>
  </#list>

  <#list digest.rows>
    <@heading>Tables</@heading>
    <div style="overflow-x:auto">
    <table class="list" width="100%" cellpadding="6" cellspacing="0" style="border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums;overflow-wrap:normal;word-break:keep-all">
      <thead>
        <tr align="right" style="font-size:12px;color:${grey};white-space:nowrap">
          <th align="left" width="52">Verdict</th>
          <th align="left">Table</th>
          <#list headings as name><th align="right" class="n">${name?cap_first}</th></#list>
          <th align="right" width="92">Last 14 days</th>
        </tr>
      </thead>
      <tbody>
        <#items as row><@tableRow row/></#items>
      </tbody>
    </table>
    </div>
  </#list>

  <#list digest.otherChecks>
    <@heading>${digest.problems?has_content?then("Other checks", "Checks")}</@heading>
    <#items as day><@card day/></#items>
  </#list>

  <p style="margin:24px 0 0;font-size:12px;color:${grey}">${digest.footer}</p>
</div>
</body>
</html>
