package dev.rollforward.pipeline.state;

import static dev.rollforward.pipeline.state.TableSimulation.day;
import static dev.rollforward.pipeline.state.TableSimulation.upToDate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Day;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LogLossesTest {
  @Test
  void aChangeOnAFrozenDayIsTooLate() {
    assertThat(LogLosses.tooLateChanges(upToDate().change(1203).state())).isEmpty();
    assertThat(LogLosses.tooLateChanges(upToDate().loseLog(1205).change(1206).state())).isEmpty();
    assertThat(LogLosses.tooLateChanges(upToDate().loseLog(1205).change(1203).change(1203).state()))
        .singleElement()
        .satisfies(
            reject -> {
              assertThat(reject.origin()).contains("20161203");
              assertThat(reject.reason())
                  .contains("too late to apply: 2.", "can be rebuilt is 20161206");
            });
  }

  @Test
  void aNewLedgerDoesNotTakeTheDaysBeforeTheOldestLogForQuietOnes() {
    assertThat(gapEnd(upToDate().loseLog(1127).loseLog(1128).loseLedger())).contains(day(1128));
    assertThat(gapEnd(upToDate().loseLedger())).isEmpty();
    assertThat(gapEnd(upToDate().loseLog(1127))).isEmpty();
    assertThat(gapEnd(new TableSimulation().load(1205).merge(1208).loseLedger()))
        .contains(day(1208));
    assertThat(gapEnd(new TableSimulation().load(1205).publishUnrecorded(1206))).isEmpty();
  }

  private static Optional<Day> gapEnd(TableSimulation table) {
    return LogLosses.unexplainedGapEnd(
        table.state().snapshots(), table.state().log().partitions().navigableKeySet());
  }
}
