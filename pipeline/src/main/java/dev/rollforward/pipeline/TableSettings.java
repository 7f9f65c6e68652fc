package dev.rollforward.pipeline;

import dev.rollforward.ingest.datahub.Connector;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.model.Table;
import dev.rollforward.reconcile.program.Program;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one table.
 *
 * @param connector the DataHub connector that fills the log, if the log is an adopted table
 */
public record TableSettings(
    SourceTable source,
    MergeRules rules,
    RetentionSettings retention,
    @Nullable Program afterPublish,
    @Nullable Connector connector) {
  public Table table() {
    return rules.table();
  }

  public String name() {
    return table().name();
  }
}
