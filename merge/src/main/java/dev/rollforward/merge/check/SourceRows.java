package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SourceRowsStatements;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import java.util.List;
import java.util.Map;

/** Checks that the snapshot equals a dump of the source, row by row. */
public final class SourceRows {
  public static final String NAME = "source-rows";

  private SourceRows() {}

  /** The dump must already be staged in this session under {@code staged}, with no key twice. */
  public static Check compare(
      Session session, Dialect dialect, Scratch staged, long dumpRows, Partition snapshot) {
    Table table = staged.table();
    SourceRowsStatements statements = new SourceRowsStatements(dialect, staged);
    session.createScratch(statements.differences(snapshot));
    Row totals = session.row(statements.totals());
    Findings findings = new Findings();
    findings.add("rows that the snapshot lacks", totals.count("missing"));
    findings.add("rows that only the snapshot has", totals.count("extra"));
    findings.addMismatches("rows that differ", Map.of(table.attributes(), totals));
    if (findings.isEmpty()) {
      return new Check(
          NAME, CheckStatus.PASS, "the snapshot equals the dump. Rows: " + dumpRows, List.of());
    }
    return new Check(
        NAME,
        CheckStatus.FAIL,
        findings + ". Rows in the dump: " + dumpRows,
        session.rows(statements.samples()).stream()
            .map(
                row ->
                    new Check.Sample(
                        row.key(table),
                        problem(row),
                        Findings.differences(table, table.attributes(), row)))
            .toList());
  }

  private static String problem(Row row) {
    return switch (row.text("violation")) {
      case "missing" -> "missing from the snapshot";
      case "extra" -> "extra in the snapshot";
      default -> "differs from the dump";
    };
  }
}
