package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.ProcessType;
import dev.rollforward.reconcile.stats.counters.Section;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what GGSCI and the Admin Client print for {@code STATS}, among any other lines. */
final class StatsTextParser {
  private static final int MAX_LINE_LENGTH = 1000;
  private static final String TIME = "(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d)";
  private static final String PROCESS = "(?:extract|replicat)(?: group)? ([\\w$#]{1,30})";
  private static final Pattern SPACES = Pattern.compile("[\\h\\s]+");
  private static final Pattern PROMPT = pattern("^(?:(?:GGSCI|OGG) \\([^)]*\\) \\d+> ?)+");
  private static final Pattern REQUEST =
      pattern("sending stats request to " + PROCESS + " ?(?:\\.\\.\\.|…)");
  private static final Pattern STOPPED =
      pattern("(?:.* )?" + PROCESS + " (?:is )?not currently running\\.?");
  private static final Pattern START = pattern("start of statistics at " + TIME + "\\.");
  private static final Pattern TRAIL = pattern("output to (.+):");
  private static final Pattern TABLE = pattern("(extracting|replicating) from (.+?) to (.+):");
  private static final Pattern SECTION =
      pattern("\\*\\*\\* (total|daily|hourly|latest) statistics since " + TIME + " \\*\\*\\*");
  private static final Pattern COUNTER =
      pattern("total (?:inserts|updates|deletes) |no database operations");
  private static final Pattern RATE = pattern("total (?:inserts|updates|deletes|operations) ?/");

  private final Capture capture;
  private final Map<Mapping, Integer> mappings = new HashMap<>();
  private int lineNumber;
  private String process = "";
  private String trail = "";
  private @Nullable LocalDateTime takenAt;
  private @Nullable TableLines table;

  /** True while unusable counters are skipped, so that their problem is added only once. */
  private boolean skipping;

  StatsTextParser(Capture capture) {
    this.capture = capture;
  }

  void read(String text) {
    text.lines()
        .forEach(
            line -> {
              lineNumber++;
              if (line.length() <= MAX_LINE_LENGTH) {
                readLine(
                    PROMPT.matcher(SPACES.matcher(line).replaceAll(" ").strip()).replaceFirst(""));
              }
            });
    endUnfinishedReport();
  }

  private void readLine(String line) {
    if (!readReportLine(line) && !readHeading(line)) {
      readCounter(line.toLowerCase(Locale.ROOT));
    }
  }

  private boolean readReportLine(String line) {
    Matcher parts = REQUEST.matcher(line);
    if (parts.matches()) {
      endUnfinishedReport();
      process = parts.group(1).toUpperCase(Locale.ROOT);
    } else if (parts.usePattern(STOPPED).matches()) {
      String stopped = parts.group(1).toUpperCase(Locale.ROOT);
      capture.add(
          new Capture.Problem(null, stopped, "", place() + ": " + stopped + " was not running"));
    } else if (parts.usePattern(START).matches()) {
      if (takenAt != null) {
        endUnfinishedReport();
      }
      takenAt = time(parts.group(1), parts.group(2));
      skipping = false;
    } else if (line.equalsIgnoreCase("End of statistics.") || line.startsWith("No active ")) {
      endReport();
    } else {
      return false;
    }
    return true;
  }

  private boolean readHeading(String line) {
    Matcher parts = TRAIL.matcher(line);
    if (parts.matches()) {
      endTable();
      trail = parts.group(1);
    } else if (parts.usePattern(TABLE).matches()) {
      endTable();
      ProcessType processType =
          parts.group(1).equalsIgnoreCase("extracting")
              ? ProcessType.EXTRACT
              : ProcessType.REPLICAT;
      startTable(new Mapping(processType, process, trail, parts.group(2), parts.group(3)));
    } else if (parts.usePattern(SECTION).matches()) {
      Section.Kind kind = Section.Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
      LocalDateTime since = time(parts.group(2), parts.group(3));
      if (table == null || since == null || !table.startSection(kind, since)) {
        skip("counters follow that have lost their table or their time");
      }
    } else if (line.startsWith("Cumulative totals")) {
      // These totals do not say which tables they add up.
      endTable();
      skipping = true;
    } else {
      return false;
    }
    return true;
  }

  private void readCounter(String line) {
    if (RATE.matcher(line).lookingAt()) {
      table = null;
      skipping = true;
      capture.addProblem("it holds rates, not counts. Capture STATS without REPORTRATE");
    } else if ((table == null || !table.add(line)) && COUNTER.matcher(line).lookingAt()) {
      skip("counters follow that have lost their heading");
    }
  }

  private void startTable(Mapping mapping) {
    if (takenAt == null) {
      skip(
          "a table follows with no readable 'Start of Statistics' before it, so its time is"
              + " unknown");
    } else {
      table = new TableLines(mapping.numbered(mappings), takenAt, place(), capture);
      skipping = false;
    }
  }

  private void skip(String problem) {
    endTable();
    if (!skipping) {
      capture.add(new Capture.Problem(takenAt, process, "", place() + ": " + problem));
    }
    skipping = true;
  }

  private void endTable() {
    if (table != null) {
      table.finish();
    }
    table = null;
  }

  private void endUnfinishedReport() {
    if (takenAt != null || !process.isEmpty()) {
      // The reports of any later processes are lost too, so the problem may concern every process.
      capture.add(
          new Capture.Problem(
              takenAt,
              takenAt == null ? process : "",
              "",
              "%s: the report%s is cut short, with no 'End of Statistics'"
                  .formatted(place(), process.isEmpty() ? "" : " of " + process)));
    }
    endReport();
  }

  private void endReport() {
    endTable();
    mappings.clear();
    process = "";
    trail = "";
    takenAt = null;
    skipping = false;
  }

  private String place() {
    return "line " + lineNumber;
  }

  private static @Nullable LocalDateTime time(String date, String time) {
    try {
      return LocalDateTime.parse(date + "T" + time);
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private static Pattern pattern(String expression) {
    return Pattern.compile(expression, Pattern.CASE_INSENSITIVE);
  }
}
