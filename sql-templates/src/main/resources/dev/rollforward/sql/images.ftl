<#-- Fragments that read the two images of a change, from the table that changes/changes creates. -->

<#function isListed column nulls><#return "INSTR(${nulls}, ${text(',' + column.foldedName + ',')}) > 0"></#function>

<#-- Whether the change sets a column. -->
<#function isSent column>
  <#return "(${col(column, '_new')} IS NOT NULL OR sends_all OR ${isListed(column, 'new_nulls')})">
</#function>

<#-- Whether the before image has a column. A NULL that may mean "not sent" does not count. -->
<#function isStated column prefix="">
  <#return "(${prefix}${col(column, '_old')} IS NOT NULL OR ${isListed(column, prefix + 'old_nulls')})">
</#function>

<#-- The changes, without those that were resent under a new id. -->
<#function distinctChanges>
  <#if !hasRepeats><#return scratch.name("changes")></#if>
  <#return "(SELECT c.* FROM ${scratch.name('changes')} c ${antiJoin} (SELECT replay_order FROM ${scratch.name('repeats')} WHERE is_resent) r ON r.replay_order = c.replay_order) not_resent">
</#function>

<#-- The changes that the snapshot is made from: none from before the last truncate. -->
<#function replayedChanges>
  <#if !truncated><#return distinctChanges()></#if>
  <#return "(SELECT * FROM ${distinctChanges()} WHERE replay_order > (SELECT MAX(replay_order) FROM ${distinctChanges()} WHERE optype = 'T')) replayed">
</#function>

<#--
  Finds the value of each column before an event. _previous is the last value that was not NULL.
  _state says whether it applies: 0 is NULL and 1 is a value, both from the log, 2 is NULL and 3 is a
  value, both from the snapshot, and NULL or -1 is unknown.
-->
<#macro previousColumns partition order forgetting>
<#local earlier = "OVER (PARTITION BY ${partition} ORDER BY ${order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)">
<#list table.attributes as a>
    <#local state = "CASE WHEN kind = 'leave' THEN NULL WHEN ${isSent(a)} THEN CASE WHEN ${col(a, '_new')} IS NULL THEN 0 ELSE 1 END + CASE WHEN kind = 'previous_row' THEN 2 ELSE 0 END WHEN ${forgetting} THEN -1 END">
    ${lastKnown(state)} ${earlier} AS ${col(a, "_state")},
    ${lastKnown("CASE WHEN kind <> 'leave' THEN ${col(a, '_new')} END")} ${earlier} AS ${col(a, "_previous")},
</#list>
</#macro>

<#function previousValue column>
  <#return "CASE WHEN ${col(column, '_state')} IN (1, 3) THEN ${col(column, '_previous')} END">
</#function>

<#-- Whether the before image contradicts a column whose _state is from 0 to highestState. -->
<#function contradicts column highestState>
  <#return "${col(column, '_state')} BETWEEN 0 AND ${highestState} AND ${isStated(column)} AND NOT (${same(previousValue(column), col(column, '_old'), column.type)})">
</#function>

<#-- The names of the columns for which a condition holds, as in ",note,pid,". -->
<#macro listColumns columns>
CONCAT(','<#list columns as c>,
    CASE WHEN <#nested c> THEN ${text(c.foldedName + ",")} ELSE '' END</#list>, '')<#rt>
</#macro>
