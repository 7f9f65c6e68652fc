package dev.rollforward.report;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.model.Plural;
import dev.rollforward.pipeline.state.CarriedOver;
import dev.rollforward.report.Report.TableDay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * One reason for which days fail or warn. It is told once, with the first day that has it.
 *
 * @param days all the days that have it, in order
 */
record Cause(Check check, List<TableDay> days) {
  private static final int MAX_NAMED_TABLES = 5;

  static List<Cause> allOf(List<TableDay> days) {
    Map<Object, Cause> causes = new LinkedHashMap<>();
    for (TableDay day : days) {
      for (Check check : day.problems()) {
        causes
            .computeIfAbsent(identityOf(day, check), unused -> new Cause(check, new ArrayList<>()))
            .days()
            .add(day);
      }
    }
    return List.copyOf(causes.values());
  }

  /**
   * A check that names rows or counts is about its own table. Any other can be shared by tables.
   */
  private static Object identityOf(TableDay day, Check check) {
    if (check.name().equals(CarriedOver.NAME)) {
      return List.of(day.table(), check.name());
    }
    if (check.name().equals(RejectsCheck.NAME) && !check.samples().isEmpty()) {
      // Only the number of rejects differs from day to day.
      return check.samples().stream()
          .map(sample -> sample.problem().replaceFirst("^[^:]*", ""))
          .collect(toSet());
    }
    boolean isAboutTable =
        check.samples().stream()
            .anyMatch(sample -> !sample.key().isEmpty() || sample.counts() != null);
    return isAboutTable ? List.of(day.table(), check) : check;
  }

  TableDay firstDay() {
    return days.get(0);
  }

  /** For example, "Also for orders 20161207 to 20161209." Empty if only one day has the cause. */
  String otherDays() {
    Map<String, List<Day>> byTable = new LinkedHashMap<>();
    days.stream()
        .skip(1)
        .forEach(
            day ->
                byTable.computeIfAbsent(day.table(), unused -> new ArrayList<>()).add(day.day()));
    if (byTable.size() > MAX_NAMED_TABLES) {
      return "Also for %s, which the list of tables marks."
          .formatted(Plural.of(byTable.size(), "table"));
    }
    StringJoiner text = new StringJoiner("; ", "Also for ", ".").setEmptyValue("");
    byTable.forEach((table, others) -> text.add(table + " " + DayRanges.describe(others)));
    return Wording.line(text.toString());
  }
}
