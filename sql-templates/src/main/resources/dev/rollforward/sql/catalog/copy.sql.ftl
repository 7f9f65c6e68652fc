-- Copies the previous snapshot, for a day without changes.
<@overwrite>
SELECT ${colList(target.table.columns)} FROM ${rowsOf(source)}
</@overwrite>
