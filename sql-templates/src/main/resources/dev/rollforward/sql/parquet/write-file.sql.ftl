COPY ${buffer} TO ${text(path)} (${parquetOptions})
