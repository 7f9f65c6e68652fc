package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.stats.counters.Reading;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The readings and problems from one file, or from one run of the command. */
final class Capture {
  /** The most characters that are read. A process with 5,000 tables prints about a third of it. */
  static final int MAX_LENGTH = 16_000_000;

  private static final int MAX_PROBLEMS = 20;
  private static final Pattern JSON_START =
      Pattern.compile("^\\h*(\\{|\\[\\s*\\{)", Pattern.MULTILINE);
  private static final Pattern TEXT_START =
      Pattern.compile(
          "^\\h*Start\\h+of\\h+statistics", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

  /**
   * A part of a capture that could not be used.
   *
   * @param takenAt on the host's clock, if known
   * @param process empty if it may concern any
   * @param subject the last part of a table's name; empty if it may concern any
   * @param text never quotes the capture, which may hold a password
   */
  record Problem(@Nullable LocalDateTime takenAt, String process, String subject, String text) {}

  private final List<Reading> readings = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  /**
   * Reads every complete section. A capture without readings has a problem that says why.
   *
   * @param ranAt when the text was asked for, if that is known
   */
  static Capture parse(String text, @Nullable Instant ranAt) {
    Capture capture = new Capture();
    if (text.length() > MAX_LENGTH) {
      capture.addProblem(
          "it is too long, and only its first 16 MB were read. Capture each process by itself");
    }
    String plain = text.substring(0, Math.min(text.length(), MAX_LENGTH)).replace("\uFEFF", "");
    Matcher json = JSON_START.matcher(plain);
    if (!TEXT_START.matcher(plain).find() && json.find()) {
      new StatsJsonParser(capture, ranAt).read(plain, json.start());
    } else {
      new StatsTextParser(capture).read(plain);
      if (plain.contains("mappedTotalInserts")) {
        capture.addProblem(
            "it holds JSON that is mixed with text or has lost its start. Capture the JSON by"
                + " itself");
      }
    }
    if (capture.readings.isEmpty() && capture.problems.isEmpty()) {
      capture.addProblem(
          "it holds no statistics of a table. Capture STATS EXTRACT name or STATS REPLICAT name"
              + " whole, without TOTALSONLY, or the JSON of statisticsTableExtract");
    }
    return capture;
  }

  static Capture failed(String reason) {
    Capture capture = new Capture();
    capture.addProblem(reason);
    return capture;
  }

  List<Reading> readings() {
    return readings;
  }

  List<Problem> problems() {
    return problems;
  }

  void add(Reading reading) {
    readings.add(reading);
  }

  void addProblem(String text) {
    add(new Problem(null, "", "", text));
  }

  void add(Problem problem) {
    if (problems.size() < MAX_PROBLEMS && !problems.contains(problem)) {
      problems.add(problem);
    } else if (problems.size() == MAX_PROBLEMS) {
      problems.add(new Problem(problem.takenAt(), "", "", "more of it is unreadable"));
    }
  }
}
