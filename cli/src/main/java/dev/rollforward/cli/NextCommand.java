package dev.rollforward.cli;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.report.Report;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What an operator should run about a day's worst finding. */
public final class NextCommand {
  private NextCommand() {}

  static Optional<String> after(Report.TableDay day) {
    if (day.verdict().compareTo(CheckStatus.WARN) < 0) {
      return Optional.empty();
    }
    List<Check> worst =
        day.checks().stream().filter(check -> check.status() == day.verdict()).toList();
    Set<String> names = worst.stream().map(Check::name).collect(toSet());
    if (names.contains(ReportDraft.MERGE)) {
      return Optional.of("rollforward merge %s --through %s".formatted(day.table(), day.day()));
    }
    if (names.contains(RejectsCheck.NAME)) {
      return Optional.of("rollforward rejects list");
    }
    return worst.stream()
        .flatMap(check -> check.samples().stream())
        .map(Check.Sample::key)
        .filter(key -> !key.isEmpty())
        .findFirst()
        .map(
            key ->
                "rollforward history %s %s --ds %s"
                    .formatted(day.table(), arguments(key), day.day()))
        .or(() -> Optional.of("rollforward status " + day.table()));
  }

  /** A word that a shell reads as it is. */
  public static String quoted(String word) {
    return word.matches("[\\w./=:-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private static String arguments(Map<String, @Nullable String> key) {
    StringJoiner words = new StringJoiner(" ");
    key.forEach((column, value) -> words.add(quoted(column + "=" + spelt(value))));
    return words.toString();
  }

  /** As {@code history} reads a value. */
  private static String spelt(@Nullable String value) {
    if (value == null) {
      return "";
    }
    return value.isEmpty() || value.startsWith("\"") ? '"' + value + '"' : value;
  }
}
