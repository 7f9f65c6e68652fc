package dev.rollforward.merge;

import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.embedded.EmbeddedWarehouse;
import dev.rollforward.warehouse.embedded.EngineLimits;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** Runs the seeded histories on the embedded warehouse. */
class EmbeddedHistoriesIT {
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
  class Histories extends ReplayContract {
    @Override
    Warehouse warehouse() {
      return embedded;
    }

    @Override
    int defaultHistories() {
      return 30;
    }
  }

  @Nested
  class Sources extends SourceContract {
    @Override
    Warehouse warehouse() {
      return embedded;
    }

    @Override
    LongStream defaultSeeds() {
      return LongStream.rangeClosed(1, 8);
    }
  }

  @Nested
  class Losses extends LossContract {
    @Override
    Warehouse warehouse() {
      return embedded;
    }

    @Override
    LongStream defaultSeeds() {
      return LongStream.rangeClosed(1, 12);
    }
  }
}
