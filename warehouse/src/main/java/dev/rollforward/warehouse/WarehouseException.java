package dev.rollforward.warehouse;

import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.StoredTable;

/** The warehouse could not run a statement or store rows. */
public class WarehouseException extends RollforwardException {
  public WarehouseException(String message) {
    super(message);
  }

  public WarehouseException(String message, Throwable cause) {
    super(message, cause);
  }

  /** The settings describe a table in a way that its stored rows do not allow. */
  public static WarehouseException settingsDoNotFit(StoredTable table, String reason) {
    return new UnusableTableException(
        """
        Cannot use %s with these settings: %s.
        Nothing was changed. Columns can be added and widened. For any other change, restore the \
        settings, add the table under a new name, and load that.\
        """
            .formatted(table.name(), reason));
  }
}
