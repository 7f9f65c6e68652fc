COPY (
${query?remove_ending(";")}
) TO ${text(path)} (${parquetOptions})
