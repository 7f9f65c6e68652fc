COPY (
${query?remove_ending(";")}
) TO ${text(path)} (${parquetOptions}, USE_TMP_FILE false)
