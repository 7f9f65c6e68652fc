package dev.rollforward.pipeline.state;

import dev.rollforward.ledger.Acknowledgements;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.FailedChecks;
import dev.rollforward.warehouse.Damage;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a day's checks up to date with the rest of its table's state: its rejects, its storage,
 * the failures of earlier days, and what has closed its own failure.
 */
final class Verdicts {
  private final TableState state;
  private final @Nullable Day frozenThrough;

  Verdicts(TableState state) {
    this.state = state;
    this.frozenThrough = state.frozenThrough().orElse(null);
  }

  BuiltDay of(BuiltDay recorded) {
    BuiltDay own = withOwnChecks(recorded).without(CarriedOver.NAME);
    CarriedOver doubts = doubtsOn(recorded.day());
    doubts.passThrough(recorded);
    return doubts.check().map(own::with).orElse(own);
  }

  List<BuiltDay> openFailures() {
    return daysThatCanFail().stream()
        .map(this::recordOf)
        .filter(day -> withOwnChecks(day).hasOpenFailure())
        .map(this::of)
        .toList();
  }

  List<Map<String, @Nullable String>> doubtfulKeys(Day day) {
    return doubtsOn(day).keysToFollow(state.rules().table());
  }

  /** The doubts with which a day begins. A load has none. */
  private CarriedOver doubtsOn(Day day) {
    CarriedOver doubts = new CarriedOver();
    Day load = state.loadDays().floor(day);

    for (Day earlier = load; earlier != null && earlier.isBefore(day); earlier = earlier.next()) {
      BuiltDay built = recordOf(earlier);
      doubts.passThrough(built);
      if (mayHaveWrongRows(built)) {
        BuiltDay checked = withOwnChecks(built);
        // A later load closes the failure, but does not mend the days before that load.
        if (acknowledgementOf(checked).isEmpty()) {
          doubts.add(checked);
        }
      }
    }

    return doubts;
  }

  /** A quick test, because it runs for every pair of days. */
  private boolean mayHaveWrongRows(BuiltDay built) {
    Day day = built.day();
    return !isReplacedByLoad(built)
        && (built.verdict() == CheckStatus.FAIL
            || state.rejects().count(day) > 0
            || state.guesses().columns().containsKey(day)
            || staleForGood(built).isPresent());
  }

  /** Whether the day has been given a load since it was built. */
  private boolean isReplacedByLoad(BuiltDay built) {
    return state.loadDays().contains(built.day())
        && !built.version().isEmpty()
        && !built.inputs().predecessor().equals(state.predecessorOf(built.day()));
  }

  private NavigableSet<Day> daysThatCanFail() {
    NavigableSet<Day> days = new TreeSet<>(state.snapshots().built().keySet());
    days.removeIf(day -> state.snapshots().versionOf(day).isEmpty() && !isFrozen(day));
    state.damage().forEach(damage -> days.add(damage.partition().day()));
    state.loadDays().stream().filter(state.guesses().columns()::containsKey).forEach(days::add);
    state.rejects().days().stream()
        .filter(this::isFrozen)
        .filter(day -> state.loadDays().lower(day) != null)
        .forEach(days::add);
    return days;
  }

  private BuiltDay recordOf(Day day) {
    BuiltDay built = state.snapshots().built().get(day);
    return built == null ? BuiltDay.unrecorded(day) : built;
  }

  private BuiltDay withOwnChecks(BuiltDay recorded) {
    Day day = recorded.day();
    BuiltDay checked =
        recorded
            .with(state.rejectsCheck(day))
            .without(FailedChecks.STORAGE)
            .without(FailedChecks.MERGE)
            .without(BinaryGuesses.NAME);
    checked =
        state.guesses().check(state.loadDays().floor(day), day).map(checked::with).orElse(checked);
    checked = storageCheck(day).map(checked::with).orElse(checked);
    checked = staleForGood(recorded).map(checked::with).orElse(checked);
    return checked.withClosedBy(closedBy(checked));
  }

  private Optional<Check> storageCheck(Day day) {
    return Stream.of(
            state.snapshots().damagedLoads(),
            state.log().damaged(),
            state.snapshots().damagedResults())
        .map(byDay -> byDay.get(day))
        .filter(Objects::nonNull)
        .map(Damage::describe)
        .reduce((first, second) -> first + "\n" + second)
        .map(FailedChecks::storage);
  }

  /** No merge will mend such a day. A change that came too late for it shows as a reject. */
  private Optional<Check> staleForGood(BuiltDay recorded) {
    Day day = recorded.day();
    if (!isFrozen(day)) {
      return recorded.checks().contains(FailedChecks.REBUILD_REFUSED)
              && state.whyStale(day).isPresent()
          ? Optional.of(FailedChecks.REBUILD_REFUSED)
          : Optional.empty();
    }
    if (recorded.version().isEmpty()
        || state.loadDays().contains(day)
        || state.loadDays().floor(day) == null) {
      return Optional.empty();
    }
    DueDay.Reason reason = null;
    String predecessor = state.predecessorOf(day);
    if (!state.snapshots().versionOf(day).orElse(recorded.version()).equals(recorded.version())) {
      reason = DueDay.Reason.UNRECORDED;
    } else if (!predecessor.isEmpty() && !predecessor.equals(recorded.inputs().predecessor())) {
      reason = DueDay.Reason.PREDECESSOR;
    }
    return Optional.ofNullable(reason)
        .map(
            why ->
                FailedChecks.merge(
                    "the snapshot is stale, since %s. It is frozen, so it cannot be built again. Load a dump of this day or a later one"
                        .formatted(why)));
  }

  private String closedBy(BuiltDay day) {
    if (day.verdict() != CheckStatus.FAIL) {
      return "";
    }
    Optional<Acknowledgements.Acknowledgement> given = acknowledgementOf(day);
    if (given.isPresent()) {
      ZonedDateTime at =
          given
              .get()
              .at()
              .truncatedTo(ChronoUnit.SECONDS)
              .atZone(state.rules().calendar().businessZone());
      return "%s's acknowledgement at %s: %s"
          .formatted(given.get().by(), at.toOffsetDateTime(), given.get().reason());
    }
    // A load closes its own day's failure too, unless that failure is about the load.
    boolean isAboutLoad =
        state.snapshots().damagedLoads().containsKey(day.day())
            || (!isReplacedByLoad(day)
                && !day.without(FailedChecks.STORAGE).failedChecks().isEmpty());
    Day load =
        isAboutLoad ? state.loadDays().higher(day.day()) : state.loadDays().ceiling(day.day());
    return load == null ? "" : "the load of " + load;
  }

  /** The newest acknowledgement, if each of the day's failed checks has one. */
  private Optional<Acknowledgements.Acknowledgement> acknowledgementOf(BuiltDay day) {
    if (state.acknowledgements().isEmpty()) {
      return Optional.empty();
    }
    List<Acknowledgements.Failure> failures =
        day.failedChecks().stream()
            .map(check -> Acknowledgements.Failure.of(day.day(), check))
            .toList();
    return state.acknowledgements().keySet().containsAll(failures)
        ? failures.stream()
            .map(state.acknowledgements()::get)
            .max(Comparator.comparing(Acknowledgements.Acknowledgement::at))
        : Optional.empty();
  }

  private boolean isFrozen(Day day) {
    return frozenThrough != null && !day.isAfter(frozenThrough);
  }
}
