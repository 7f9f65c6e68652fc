<#assign content = "c.readtime, c.optype, c.old_nulls, c.new_nulls, ${colList(table.columns, '_old', 'c.')}, ${colList(table.columns, '_new', 'c.')}">
<#assign multiChanges = "${scratch.name('changes')} c JOIN ${scratch.name('multi_change_keys')} b ON ${sameKey('b.', '_key', 'c.', '_old')}">
-- Finds the changes that have the commit time and the content of an earlier change, but another id.
<@createScratch/>
SELECT replay_order, first_order, readtime
FROM (
  SELECT c.replay_order, c.readtime, MIN(c.replay_order) OVER (PARTITION BY ${content}) AS first_order
  FROM ${multiChanges}
  JOIN (
    SELECT c.readtime, c.optype, ${colList(table.key, "_old", "c.")}
    FROM ${multiChanges}
    GROUP BY c.readtime, c.optype, ${colList(table.key, "_old", "c.")}
    HAVING COUNT(*) > 1
  ) alike ON alike.readtime = c.readtime AND alike.optype = c.optype AND ${sameKey("alike.", "_old", "c.", "_old")}
) grouped
WHERE first_order < replay_order
