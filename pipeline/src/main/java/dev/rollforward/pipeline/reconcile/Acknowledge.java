package dev.rollforward.pipeline.reconcile;

import dev.rollforward.ledger.Acknowledgements;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.warehouse.Damage;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Closes a table's failures up to a day, because an operator has dealt with them or accepts them.
 */
public final class Acknowledge {
  private Acknowledge() {}

  /** Returns the days that it closed. */
  public static Set<Day> run(
      Pipeline pipeline, TableSettings table, Day through, String operator, String reason) {
    try (Lease lease = pipeline.lease(pipeline.verified(table).name(), "acknowledge")) {
      TableState before = TableStateReader.readAndRecord(pipeline, table, lease);
      Set<Day> closed = new TreeSet<>();
      // A load that was replaced or removed by hand counts as it is now.
      for (Damage damage : before.snapshots().damagedLoads().values()) {
        Day day = damage.partition().day();
        if (!day.isAfter(through) && pipeline.warehouse().inspect(damage.partition()).isEmpty()) {
          pipeline.ledger().loads().forget(lease, day);
          pipeline
              .ledger()
              .acknowledgements()
              .save(lease, List.of(failureOf(damage)), given(pipeline, operator, reason));
          closed.add(day);
        }
      }
      List<Acknowledgements.Failure> failures = new ArrayList<>();
      for (BuiltDay day : recheck(pipeline, table, lease).failedDays()) {
        if (!day.day().isAfter(through)) {
          day.failedChecks()
              .forEach(check -> failures.add(Acknowledgements.Failure.of(day.day(), check)));
          closed.add(day.day());
        }
      }
      pipeline.ledger().acknowledgements().save(lease, failures, given(pipeline, operator, reason));
      recheck(pipeline, table, lease);
      return closed;
    }
  }

  /** Only for the record: once the load is forgotten, this failure is gone. */
  private static Acknowledgements.Failure failureOf(Damage load) {
    return new Acknowledgements.Failure(load.partition().day(), "load");
  }

  private static Acknowledgements.Acknowledgement given(
      Pipeline pipeline, String operator, String reason) {
    return new Acknowledgements.Acknowledgement(operator, pipeline.clock().instant(), reason);
  }

  /** The nightly report reads only the ledger, so the new verdicts are stored. */
  private static TableState recheck(Pipeline pipeline, TableSettings table, Lease lease) {
    return Recheck.through(
        pipeline, table, TableStateReader.readAndRecord(pipeline, table, lease), pipeline.today());
  }
}
