package dev.rollforward.merge;

import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.embedded.EmbeddedWarehouse;
import dev.rollforward.warehouse.embedded.EngineLimits;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** Runs the case-by-case contracts on the embedded warehouse. */
class EmbeddedMergeIT {
  private static Warehouse embedded;

  @BeforeAll
  static void open(@TempDir Path folder) {
    embedded =
        EmbeddedWarehouse.open(folder, EngineLimits.forMemory(EngineLimits.DEFAULT_MEMORY_BYTES));
  }

  @AfterAll
  static void close() {
    embedded.close();
  }

  @Nested
  class Rule extends MergeContract {
    @Override
    Warehouse warehouse() {
      return embedded;
    }
  }

  @Nested
  class Checks extends ContinuityContract {
    @Override
    Warehouse warehouse() {
      return embedded;
    }
  }
}
