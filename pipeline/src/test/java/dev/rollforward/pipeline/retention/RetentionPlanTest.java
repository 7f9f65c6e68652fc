package dev.rollforward.pipeline.retention;

import static dev.rollforward.pipeline.state.TableSimulation.brief;
import static dev.rollforward.pipeline.state.TableSimulation.day;
import static dev.rollforward.pipeline.state.TableSimulation.upToDate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.rollforward.pipeline.RetentionSettings;
import dev.rollforward.pipeline.state.TableSimulation;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RetentionPlanTest {
  static Stream<Arguments> situations() {
    return Stream.of(
        arguments("no retention", upToDate(), RetentionSettings.KEEP_ALL, "", "", null),
        arguments(
            "month ends stay",
            upToDate(),
            keep(3, null, null),
            "1127 to 1129, 1201 to 1206",
            "",
            null),
        arguments("no month ends", upToDate(), keep(3, 0, null), "1127 to 1206", "", null),
        arguments("logs alone", upToDate(), keep(null, null, 5), "", "1127 to 1204", null),
        arguments(
            "the boundary's snapshot stays",
            upToDate(),
            keep(2, 0, 5),
            "1127 to 1203, 1205 to 1207",
            "1127 to 1204",
            null),
        arguments(
            "the boundary needs rows",
            upToDate().dropSnapshots(1203, 1204),
            keep(null, null, 5),
            "",
            "1127 to 1202",
            null),
        arguments(
            "a month end after the boundary stays",
            upToDate(),
            keep(2, 0, 11),
            "1127, 1129, 1201 to 1207",
            "1127 to 1128",
            null),
        arguments(
            "the last frozen day stays",
            upToDate().loseLog(1203),
            keep(2, 0, null),
            "1127 to 1202, 1204 to 1207",
            "",
            null),
        arguments(
            "a stale day",
            upToDate().change(1202),
            keep(1, 0, 1),
            "1127 to 1130",
            "1127 to 1201",
            "20161202 has to be merged first"),
        arguments(
            "an open reject",
            upToDate().reject(1202),
            keep(null, null, 1),
            "",
            "1127 to 1201",
            "20161202 has open rejects, whose retry would rebuild it"),
        arguments(
            "ids that overlap the day before",
            upToDate().changeWithEarlyId(1205).merge(1209),
            keep(null, null, 5),
            "",
            "1127 to 1203",
            null),
        arguments(
            "a table that is behind",
            new TableSimulation().load(1126).merge(1129),
            keep(2, 0, null),
            "1127",
            "",
            null),
        arguments("no load", new TableSimulation().change(1127), keep(1, 0, 1), "", "", null));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("situations")
  void whatMayBeDroppedFollowsFromTheState(
      String situation,
      TableSimulation table,
      RetentionSettings retention,
      String snapshots,
      String logs,
      String heldBy) {
    RetentionPlan plan = RetentionPlan.of(table.state(), retention, Set.of(), day(1210));

    assertThat(brief(plan.snapshots())).as("snapshots with " + situation).isEqualTo(snapshots);
    assertThat(brief(plan.logs())).as("logs").isEqualTo(logs);
    assertThat(plan.logsHeldBy()).isEqualTo(heldBy);
  }

  @Test
  void aSnapshotStaysUntilTheAfterPublishCommandHasHadIt() {
    RetentionPlan plan =
        RetentionPlan.of(upToDate().state(), keep(1, 0, null), Set.of(day(1203)), day(1210));

    assertThat(brief(plan.snapshots())).isEqualTo("1127 to 1202, 1204 to 1208");
  }

  private static RetentionSettings keep(Integer snapshotDays, Integer monthEnds, Integer logDays) {
    return new RetentionSettings(snapshotDays, monthEnds, logDays);
  }
}
