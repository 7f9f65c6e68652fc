package dev.rollforward.report;

import static java.util.stream.Collectors.joining;

import dev.rollforward.report.Digest.ShownDay;
import dev.rollforward.report.ShownCheck.ShownDifference;
import dev.rollforward.report.ShownCheck.ShownSample;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report for a terminal, and for the text part of a mail. It ends without a line break. */
final class ReportText {
  private ReportText() {}

  static String of(Digest digest) {
    List<String> paragraphs = new ArrayList<>();
    paragraphs.add((digest.headline().line() + "\n" + digest.headline().checkCounts()).strip());
    digest.problems().forEach(day -> paragraphs.add(paragraph(day, "")));
    paragraphs.add(digest.moreProblems());
    paragraphs.add(
        digest.notices().stream().map(notice -> "Note: " + notice).collect(joining("\n")));
    paragraphs.add(grid(digest.rows()));
    String prefix = digest.problems().isEmpty() ? "Checks of " : "Other checks of ";
    digest.otherChecks().forEach(day -> paragraphs.add(paragraph(day, prefix)));
    paragraphs.add(digest.footer());
    return paragraphs.stream().filter(paragraph -> !paragraph.isEmpty()).collect(joining("\n\n"));
  }

  private static String paragraph(ShownDay day, String prefix) {
    List<String> lines = new ArrayList<>(List.of(prefix + day.table() + " for " + day.day()));
    for (ShownCheck check : day.checks()) {
      lines.add(
          "  %s %s: %s"
              .formatted(check.name(), check.status(), String.join("\n    ", check.summary())));
      check.tables().forEach(table -> lines.add(grid(table).indent(4).stripTrailing()));
      check.samples().forEach(sample -> addSample(sample, lines));
      addIfAny("    ", check.more(), lines);
      addIfAny("    ", check.otherDays(), lines);
    }
    addIfAny("  Closed by ", day.closedBy(), lines);
    addIfAny("  Next: ", day.command(), lines);
    return String.join("\n", lines);
  }

  private static void addSample(ShownSample sample, List<String> lines) {
    lines.add("    " + (sample.key().isEmpty() ? "" : sample.key() + ": ") + sample.problem());
    for (ShownDifference difference : sample.differences()) {
      lines.add(
          "      %s: expected %s, found %s"
              .formatted(difference.column(), difference.expected(), difference.found()));
    }
    addIfAny("      ", sample.more(), lines);
  }

  private static void addIfAny(String prefix, String text, List<String> lines) {
    if (!text.isEmpty()) {
      lines.add(prefix + text);
    }
  }

  private static String grid(List<TableRow> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    List<List<String>> columns = new ArrayList<>();
    columns.add(column("verdict", rows, row -> row.verdict().toString(), false));
    columns.add(column("table", rows, TableRow::table, false));
    for (String heading : TableRow.HEADINGS) {
      int index = TableRow.HEADINGS.indexOf(heading);
      columns.add(
          column(
              heading,
              rows,
              row -> row.figures().isEmpty() ? "-" : row.figures().get(index),
              true));
    }
    columns.add(column("last 14 days", rows, row -> row.chart().blocks(), false));
    columns.add(column("", rows, TableRow::remarks, false));
    return join(columns);
  }

  private static String grid(CountsTable table) {
    List<List<String>> columns = new ArrayList<>();
    columns.add(column("", table.rows(), CountsTable.Row::operation, false));
    for (String heading : table.headings()) {
      int index = columns.size() - 1;
      columns.add(column(heading, table.rows(), row -> marked(row.cells().get(index)), true));
    }
    return join(columns);
  }

  private static String marked(CountsTable.Cell cell) {
    return cell.isUnequal() ? "(!) " + cell.text() : cell.text();
  }

  private static String join(List<List<String>> columns) {
    StringJoiner grid = new StringJoiner("\n");
    for (int line = 0; line < columns.get(0).size(); line++) {
      StringJoiner cells = new StringJoiner("  ");
      for (List<String> column : columns) {
        cells.add(column.get(line));
      }
      grid.add(cells.toString().stripTrailing());
    }
    return grid.toString();
  }

  private static <T> List<String> column(
      String heading, List<T> rows, Function<T, String> cell, boolean toTheRight) {
    List<String> cells = Stream.concat(Stream.of(heading), rows.stream().map(cell)).toList();
    int widest = cells.stream().mapToInt(ReportText::width).max().orElseThrow();
    return cells.stream()
        .map(
            text -> {
              String padding = " ".repeat(widest - width(text));
              return toTheRight ? padding + text : text + padding;
            })
        .toList();
  }

  /** A Chinese character takes two cells of a terminal. */
  private static int width(String text) {
    return text.codePoints().map(point -> Character.isIdeographic(point) ? 2 : 1).sum();
  }
}
