package dev.rollforward.warehouse.maxcompute;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the statements that write, so that they can be stopped after a crash. MaxCompute runs a
 * statement as an <em>instance</em>, which keeps running after our process has died.
 */
public interface InstanceJournal {
  /**
   * One submitted statement.
   *
   * @param id our own id, chosen before submitting, which finds the instance if the reply is lost
   * @param table the source table that the statement belongs to
   * @param scratchTables the scratch tables that the statement creates
   */
  record Submission(
      String id, String table, @Nullable String instanceId, List<String> scratchTables) {
    Submission startedAs(String instance) {
      return new Submission(id, table, instance, scratchTables);
    }
  }

  /** Stores the submission durably, and replaces any earlier one with the same id. */
  void save(Submission submission);

  void forget(String id);

  List<Submission> of(String table);
}
