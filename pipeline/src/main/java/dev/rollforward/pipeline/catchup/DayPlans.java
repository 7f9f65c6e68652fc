package dev.rollforward.pipeline.catchup;

import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeScript;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.sql.Dialect;

/** Plans a day's merge with what the ledger knows, and prints such a plan. */
public final class DayPlans {
  private DayPlans() {}

  static MergePlan of(Pipeline pipeline, TableSettings table, TableState state, Day day) {
    MergePlan plan =
        state
            .plan(day)
            .counting(pipeline.sourceCounts().countedEdges(table.source(), day))
            .following(state.doubtfulKeys(day));
    return state.hasUniqueKeys(plan.start().day()) ? plan.fromUniqueKeys() : plan;
  }

  /** Returns the statements that a merge of the day would run. */
  public static String script(Pipeline pipeline, TableSettings table, Day day, Dialect dialect) {
    TableState state = TableStateReader.read(pipeline, table);
    return state.loadDays().floor(day) == null
        ? MergeScript.ofOrdinaryDay(state.plan(day).fromUniqueKeys(), dialect)
        : MergeScript.of(pipeline.warehouse(), of(pipeline, table, state, day), dialect);
  }
}
