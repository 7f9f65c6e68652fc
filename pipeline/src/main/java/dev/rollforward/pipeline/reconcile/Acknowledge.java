package dev.rollforward.pipeline.reconcile;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.ledger.Acknowledgements;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.warehouse.Damage;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Closes a table's failures up to a day, because an operator has dealt with them or accepts them.
 */
public record Acknowledge(TableSettings table, Day through, String operator, String reason) {
  /**
   * Returns the days that it closed.
   *
   * @param acceptLoads whether a load that was replaced or removed by hand counts as it is now
   */
  public Set<Day> run(Pipeline pipeline, boolean acceptLoads) {
    try (Lease lease = pipeline.lease(pipeline.verified(table).name(), "acknowledge")) {
      TableState state = recheck(pipeline, lease);
      if (acceptLoads) {
        requireFirstLoad(pipeline, state);
      }
      List<BuiltDay> closed =
          Stream.concat(state.failedDays().stream(), state.unacknowledgedDamage().stream())
              .distinct()
              .filter(day -> !day.day().isAfter(through))
              .toList();
      pipeline
          .ledger()
          .acknowledgements()
          .save(
              lease,
              closed.stream().flatMap(day -> state.failuresOf(day).stream()).toList(),
              new Acknowledgements.Acknowledgement(operator, pipeline.clock().instant(), reason));
      for (Damage damage : state.snapshots().damagedLoads().values()) {
        Day day = damage.partition().day();
        if (acceptLoads
            && !day.isAfter(through)
            && pipeline.warehouse().inspect(damage.partition()).isEmpty()) {
          pipeline.ledger().loads().forget(lease, day);
          pipeline
              .caller()
              .note(
                  "%s: the next merge rebuilds the days from %s on, with the loads that are stored now."
                      .formatted(table.name(), day));
        }
      }
      recheck(pipeline, lease);
      return closed.stream().map(BuiltDay::day).collect(toSet());
    }
  }

  /** Without any load, no merge could run, although the snapshots are whole. */
  private void requireFirstLoad(Pipeline pipeline, TableState state) {
    if (!state.loadDays().isEmpty()
        && pipeline.warehouse().partitions(table.table().base()).isEmpty()) {
      throw new RollforwardException(
          "Cannot accept the loads of %s: the warehouse has none left, and a merge needs one.\nNothing was acknowledged. Load a dump. Or leave out --accept-loads, and merges go on from the snapshots."
              .formatted(table.name()));
    }
  }

  /** The nightly report reads only the ledger, so the new verdicts are stored. */
  private TableState recheck(Pipeline pipeline, Lease lease) {
    return Recheck.through(
        pipeline, table, TableStateReader.readAndRecord(pipeline, table, lease), pipeline.today());
  }
}
