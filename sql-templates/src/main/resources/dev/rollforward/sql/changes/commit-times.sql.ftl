-- Lists the range of ids at each commit time, to show where ids and commit times disagree.
<@rangesBy grain "SUBSTR(replay_order, 1, 3)">
${distinctChanges()} WHERE readtime >= '${window.start}' AND readtime < '${window.end}'<#rt>
</@rangesBy>
