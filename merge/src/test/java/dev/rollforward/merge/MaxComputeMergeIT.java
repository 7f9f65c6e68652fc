package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.standin.maxcompute.MaxComputeStandIn;
import dev.rollforward.warehouse.Credentials;
import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.maxcompute.InstanceJournal;
import dev.rollforward.warehouse.maxcompute.MaxComputeProject;
import dev.rollforward.warehouse.maxcompute.MaxComputeWarehouse;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** Runs the merge contracts through the real SDK and the MaxCompute stand-in. */
class MaxComputeMergeIT {
  private static final MemoryJournal JOURNAL = new MemoryJournal();
  private static MaxComputeStandIn service;
  private static Warehouse maxCompute;

  private static final class MemoryJournal implements InstanceJournal {
    private final Map<String, Submission> open = new ConcurrentHashMap<>();

    @Override
    public void save(Submission submission) {
      open.put(submission.id(), submission);
    }

    @Override
    public void forget(String id) {
      open.remove(id);
    }

    @Override
    public List<Submission> of(String table) {
      return open.values().stream().filter(submission -> submission.table().equals(table)).toList();
    }
  }

  @BeforeAll
  static void start() {
    service = MaxComputeStandIn.start();
    MaxComputeProject project =
        new MaxComputeProject(
            URI.create(service.endpoint()),
            null,
            service.project(),
            TableUnderTest.SHANGHAI,
            Duration.ofMinutes(5),
            Duration.ofMinutes(1));
    maxCompute =
        new MaxComputeWarehouse(
            project,
            new Credentials(service.accessId(), service.accessKey(), null),
            JOURNAL,
            note -> {});
  }

  @AfterEach
  void nothingIsLeftBehind() {
    assertThat(service.tableNames()).noneMatch(name -> name.contains("_tmp_"));
    assertThat(JOURNAL.open).isEmpty();
  }

  @AfterAll
  static void stop() {
    maxCompute.close();
    service.close();
  }

  @Nested
  class Rule extends MergeContract {
    @Override
    Warehouse warehouse() {
      return maxCompute;
    }
  }

  @Nested
  class Histories extends ReplayContract {
    @Override
    Warehouse warehouse() {
      return maxCompute;
    }

    @Override
    int defaultHistories() {
      return 5;
    }
  }

  @Nested
  class Checks extends ContinuityContract {
    @Override
    Warehouse warehouse() {
      return maxCompute;
    }
  }

  @Nested
  class Sources extends SourceContract {
    @Override
    Warehouse warehouse() {
      return maxCompute;
    }

    @Override
    int defaultHistories() {
      return 2;
    }
  }

  @Nested
  class Losses extends LossContract {
    @Override
    Warehouse warehouse() {
      return maxCompute;
    }

    @Override
    int defaultHistories() {
      return 3;
    }
  }
}
