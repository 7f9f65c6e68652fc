SELECT
<#list table.attributes as a>
  ${countOf(isListed(a, "differing"))} AS ${col(a, "_differs")},
</#list>
  ${countOf("violation = ''")} AS mismatches,
  ${countOf("violation = 'missing'")} AS missing,
  ${countOf("violation = 'extra'")} AS extra
FROM ${scratch.name("differences")}
