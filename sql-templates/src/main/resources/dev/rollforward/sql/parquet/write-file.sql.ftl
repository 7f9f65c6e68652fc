COPY (SELECT * FROM ${buffer} ORDER BY rowid) TO ${text(path)} (${parquetOptions})
