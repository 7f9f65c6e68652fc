package dev.rollforward.report;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Plural;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * The verdict in words.
 *
 * @param period the days covered; empty if there are none
 * @param checkCounts how the checks ended, naming those that had nothing to compare
 */
record Headline(
    CheckStatus verdict, String label, String title, String period, String checkCounts) {
  static Headline of(Report report, List<TableRow> rows) {
    CheckStatus verdict = report.verdict();
    return new Headline(
        verdict,
        verdict.name().replace('_', ' '),
        title(verdict, rows),
        Wording.period(report.tables()),
        checkCounts(report));
  }

  /** One line, for the subject of a mail and the top of the text. */
  String line() {
    return label + ": " + title + (period.isEmpty() ? "" : " (" + period + ")");
  }

  private static String title(CheckStatus verdict, List<TableRow> rows) {
    List<TableRow> worst = rows.stream().filter(row -> row.verdict() == verdict).toList();
    boolean one = worst.size() == 1;
    String subject;
    if (one) {
      subject = worst.get(0).table();
    } else {
      subject =
          (worst.size() == rows.size() ? "All " : Wording.number(worst.size()) + " of ")
              + Plural.of(rows.size(), "table");
    }
    return switch (verdict) {
      case FAIL -> subject + (one ? " needs attention" : " need attention");
      case WARN -> subject + (one ? " has a warning" : " have warnings");
      case PASS -> subject + (one ? " passes" : " pass");
      case NOT_CHECKED -> rows.isEmpty() ? "No day to report" : "Nothing could be compared";
    };
  }

  private static String count(CheckStatus status, List<String> checks) {
    return Wording.number(checks.size())
        + switch (status) {
          case FAIL -> " failed";
          case WARN -> " warned";
          case PASS -> " passed";
          case NOT_CHECKED ->
              " not checked (" + String.join(", ", new LinkedHashSet<>(checks)) + ")";
        };
  }

  private static String checkCounts(Report report) {
    Map<CheckStatus, List<String>> names = new TreeMap<>(Comparator.reverseOrder());
    for (Check check : report.tables().stream().flatMap(day -> day.checks().stream()).toList()) {
      names.computeIfAbsent(check.status(), unused -> new ArrayList<>()).add(check.name());
    }
    StringJoiner checkCounts = new StringJoiner(", ", "Checks: ", ".").setEmptyValue("");
    names.forEach((status, checks) -> checkCounts.add(count(status, checks)));
    return Wording.line(checkCounts.toString());
  }
}
