-- Apply: after a truncate, the snapshot has only the new rows.
<@overwrite>
<@newRows ""/>
</@overwrite>
