ALTER TABLE ${stored.name} ${isAdded?then("ADD IF NOT EXISTS", "DROP IF EXISTS")} PARTITION (${stored.partitionColumn} = ${text(mark)})
