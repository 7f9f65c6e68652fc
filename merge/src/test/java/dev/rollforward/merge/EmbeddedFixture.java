package dev.rollforward.merge;

import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.embedded.EmbeddedWarehouse;
import dev.rollforward.warehouse.embedded.EngineLimits;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Opens one embedded warehouse for all the contracts that a test class runs. */
abstract class EmbeddedFixture {
  static Warehouse embedded;

  @BeforeAll
  static void open(@TempDir Path folder) {
    embedded =
        EmbeddedWarehouse.open(folder, EngineLimits.forMemory(EngineLimits.DEFAULT_MEMORY_BYTES));
  }

  @AfterAll
  static void close() {
    embedded.close();
  }
}
