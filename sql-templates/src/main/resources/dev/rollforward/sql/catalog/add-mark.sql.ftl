ALTER TABLE ${stored.name} ADD IF NOT EXISTS PARTITION (${stored.partitionColumn} = ${text(mark)})
