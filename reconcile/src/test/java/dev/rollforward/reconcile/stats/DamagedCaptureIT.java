package dev.rollforward.reconcile.stats;

import static dev.rollforward.reconcile.stats.Printout.extract;
import static dev.rollforward.reconcile.stats.Printout.replicat;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.reconcile.stats.counters.OperationCounts;
import dev.rollforward.reconcile.stats.counters.ProcessType;
import dev.rollforward.reconcile.stats.counters.Section;
import dev.rollforward.reconcile.stats.counters.TableName;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DamagedCaptureIT {
  private record Fact(
      ProcessType processType, TableName table, LocalDateTime takenAt, Section section) {}

  @Test
  void damageNeverGivesAWrongCountAndNeverLosesOneSilently() {
    for (int seed = 0; seed < 2000; seed++) {
      Random random = new Random(seed);
      String whole =
          report(extract("EXT", "10 23:30:00"), random)
              + report(replicat("REP", "10 23:30:09"), random);
      Set<Fact> truth = facts(Capture.parse(whole, null));
      String damaged = damage(whole, random);
      Capture capture = Capture.parse(damaged, null);
      Set<Fact> read = facts(capture);

      assertThat(truth).as("seed %s", seed).hasSize(18).containsAll(read);
      // A cut between two reports leaves no trace.
      boolean oneWholeReport =
          read.size() == 9 && read.stream().map(Fact::processType).distinct().count() == 1;
      if (!read.equals(truth) && !oneWholeReport) {
        assertThat(capture.problems()).as("seed %s", seed).isNotEmpty();
      }
    }
  }

  @Test
  void jsonCutAnywhereGivesNoCount() {
    String whole =
        """
        {"process": "REP", "capturedAt": "2021-03-10T00:00:00+08:00", "statisticsTableReplicat": [
          {"tableName": "A.B", "mappedTotalUpdates": 1, "mappedTotalDeletes": 2, "mappedTotalInserts": 345}]}\
        """;

    assertThat(Capture.parse(whole, null).readings())
        .map(reading -> reading.widest().counts())
        .containsExactly(new OperationCounts(345, 1, 2, 0, 0));
    for (int end = 0; end < whole.length(); end++) {
      Capture capture = Capture.parse(whole.substring(0, end), null);
      assertThat(capture.readings()).isEmpty();
      assertThat(capture.problems()).isNotEmpty();
    }
  }

  private static String report(Printout printout, Random random) {
    for (String table : List.of("SHOP.ITEMS", "SHOP.CARTS", "SHOP.USERS")) {
      printout
          .table(table, table)
          .total(
              "06 08:00:00",
              random.nextInt(500, 5000),
              random.nextInt(500, 5000),
              random.nextInt(500, 5000))
          .daily("10 00:00:00", random.nextInt(2, 500), random.nextInt(500), random.nextInt(500))
          .section("Hourly", "10 23:00:00", new OperationCounts(random.nextInt(2), 0, 0, 0, 0));
    }
    return printout.toString();
  }

  private static String damage(String text, Random random) {
    int at = random.nextInt(text.length());
    int lineStart = text.lastIndexOf('\n', at - 1) + 1;
    int lineEnd = text.indexOf('\n', at) + 1;
    String line = text.substring(lineStart, lineEnd);
    String changed =
        switch (random.nextInt(4)) {
          case 0 -> "";
          case 1 -> line + line;
          case 2 -> line.substring(0, random.nextInt(line.length())) + "\n";
          default ->
              line.contains("discards")
                  ? line
                  : line.replaceFirst("\\d\\.00", random.nextInt(10) + ".00");
        };
    return switch (random.nextInt(4)) {
      case 0 -> text.substring(0, at);
      case 1 -> text.substring(at);
      default -> text.substring(0, lineStart) + changed + text.substring(lineEnd);
    };
  }

  private static Set<Fact> facts(Capture capture) {
    return capture.readings().stream()
        .flatMap(
            reading ->
                reading.sections().stream()
                    .map(
                        section ->
                            new Fact(
                                reading.mapping().processType(),
                                reading.mapping().source(),
                                reading.takenAt(),
                                section)))
        .collect(toSet());
  }
}
