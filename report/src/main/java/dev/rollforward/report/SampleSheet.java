package dev.rollforward.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.rollforward.model.Check;
import dev.rollforward.model.Plural;
import dev.rollforward.report.Report.TableDay;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The samples of the checks that fail or warn, as CSV: one line for each column that differs. */
final class SampleSheet {
  // Mail servers refuse large messages, and the verdict matters more than the last sample.
  private static final int MAX_CHARACTERS = 1_000_000;
  private static final int MAX_CELL_LENGTH = 32_000;
  // Without this mark, Excel reads UTF-8 in the machine's own encoding.
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  // Some locales' spreadsheets start a new cell after a semicolon or a tab, even inside quotes.
  private static final Pattern FORMULA =
      Pattern.compile("(?:^|(?<=[;\\t\\r\\n]))(?=[\\s\"]{0,100}[-=+@＝＋－＠])");
  private static final List<String> HEADINGS =
      List.of("table", "ds", "check", "status", "problem", "column", "key", "expected", "found");

  private SampleSheet() {}

  /** Null if there is no sample. */
  static @Nullable String of(Report report, boolean rowValues) {
    List<List<@Nullable String>> lines = new ArrayList<>();
    for (TableDay day : report.tables()) {
      for (Check check : day.problems()) {
        check.samples().forEach(sample -> addLines(day, check, sample, lines));
      }
    }
    return lines.isEmpty()
        ? null
        : write(lines, rowValues ? HEADINGS.size() : HEADINGS.indexOf("key"));
  }

  private static void addLines(
      TableDay day, Check check, Check.Sample sample, List<List<@Nullable String>> lines) {
    List<Check.Difference> differences =
        sample.differences().isEmpty()
            ? List.of(new Check.Difference("", null, null))
            : sample.differences();
    for (Check.Difference difference : differences) {
      lines.add(
          Arrays.asList(
              day.table(),
              day.day().toString(),
              check.name(),
              check.status().toString(),
              sample.problem(),
              difference.column(),
              Wording.key(sample.key()),
              difference.expected(),
              difference.found()));
    }
  }

  private static String write(List<List<@Nullable String>> lines, int columns) {
    StringWriter text = new StringWriter().append(BYTE_ORDER_MARK);
    try (CsvWriter csv =
        CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).bufferSize(0).build(text)) {
      csv.writeRecord(HEADINGS.subList(0, columns));
      int written = 0;
      while (written < lines.size() && text.getBuffer().length() < MAX_CHARACTERS) {
        csv.writeRecord(
            lines.get(written++).stream().limit(columns).map(SampleSheet::escapeFormulas).toList());
      }
      if (written < lines.size()) {
        String[] last = new String[columns];
        last[HEADINGS.indexOf("problem")] =
            "And " + Plural.of(lines.size() - written, "more line") + " in the report's JSON";
        csv.writeRecord(last);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** An apostrophe makes a spreadsheet take what follows as text. */
  private static @Nullable String escapeFormulas(@Nullable String cell) {
    if (cell == null || Wording.isNumber(cell)) {
      return cell;
    }
    String cut = cell.length() > MAX_CELL_LENGTH ? cell.substring(0, MAX_CELL_LENGTH) + "…" : cell;
    // PostgreSQL, where the message may wait, cannot store a NUL.
    return FORMULA.matcher(cut.replace("\0", "\\u0000")).replaceAll("'");
  }
}
