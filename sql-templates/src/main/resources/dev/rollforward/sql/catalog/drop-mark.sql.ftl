ALTER TABLE ${stored.name} DROP IF EXISTS PARTITION (${stored.partitionColumn} = ${text(mark)})
