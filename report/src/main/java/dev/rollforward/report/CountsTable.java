package dev.rollforward.report;

import dev.rollforward.model.Check;
import java.util.ArrayList;
import java.util.List;

/**
 * The counts of one time window as a small table: a row for each operation, a column for each
 * stage.
 */
record CountsTable(List<String> headings, List<Row> rows) {
  record Row(String operation, List<Cell> cells) {}

  record Cell(String text, boolean isUnequal) {}

  /** The last row adds up the others, and has the day's rejects, whose operations are not known. */
  static CountsTable of(List<Check.StageCounts> operations, long rejected) {
    List<String> headings = new ArrayList<>();
    List<Cell> totals = new ArrayList<>();
    for (Check.StageCount stage : operations.get(0).stages()) {
      int column = headings.size();
      headings.add(Wording.line(stage.stage()));
      long total =
          operations.stream().mapToLong(counts -> counts.stages().get(column).count()).sum();
      totals.add(new Cell(Wording.number(total), false));
    }
    headings.add("rejected");
    totals.add(new Cell(Wording.number(rejected), false));
    List<Row> rows = new ArrayList<>();
    for (Check.StageCounts counts : operations) {
      List<Cell> cells = new ArrayList<>();
      counts
          .stages()
          .forEach(stage -> cells.add(new Cell(Wording.number(stage.count()), stage.isUnequal())));
      cells.add(new Cell("", false));
      rows.add(new Row(counts.operation(), cells));
    }
    rows.add(new Row("all", totals));
    return new CountsTable(headings, rows);
  }
}
