-- The snapshot goes to a new folder in the current one. Only rollforward publishes to the warehouse.
SET VARIABLE target = ${text(folder)};
SET preserve_insertion_order = false
