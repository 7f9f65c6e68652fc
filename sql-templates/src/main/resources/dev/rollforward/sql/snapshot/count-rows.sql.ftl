SELECT COUNT(*) AS row_count FROM ${rowsOf(snapshot)}
