package dev.rollforward.sql;

import java.util.ArrayList;
import java.util.List;

/** Breaks long lines of SQL, because a template cannot know how long a list of columns will be. */
final class LongLines {
  static final int WIDTH = 160;

  /** Words before which a line can break well. */
  private static final List<String> CLAUSES =
      List.of(" WHEN ", " AND ", " OR ", " ELSE ", " WHERE ", " OVER ");

  private final String sql;
  private final boolean backslashEscapes;
  private final StringBuilder result = new StringBuilder();

  private LongLines(String sql, Dialect dialect) {
    this.sql = sql;
    this.backslashEscapes = dialect == Dialect.MAXCOMPUTE;
  }

  /** Comments, quoted names and text are never broken. */
  static String wrap(String sql, Dialect dialect) {
    LongLines lines = new LongLines(sql, dialect);
    for (int start = 0; start < sql.length(); ) {
      start = lines.copyLine(start);
    }
    return lines.result.toString();
  }

  /** A space at which a line can break. The lower its cost, the better it reads. */
  private record Gap(int position, int cost) {}

  /** Returns the start of the next line. */
  private int copyLine(int start) {
    int text = start;
    while (text < sql.length() && sql.charAt(text) == ' ') {
      text++;
    }
    List<Gap> gaps = new ArrayList<>();
    int end = findGaps(text, gaps);
    String indent = " ".repeat(text - start + 2);
    int from = start;
    int room = WIDTH;
    int next = 0;
    while (end - from > room && next < gaps.size()) {
      int best = next;
      for (int i = next; i < gaps.size() && gaps.get(i).position() - from <= room; i++) {
        boolean isTooEarly = gaps.get(best).position() - from < room / 3;
        if (isTooEarly || gaps.get(i).cost() <= gaps.get(best).cost()) {
          best = i;
        }
      }
      result.append(sql, from, gaps.get(best).position()).append('\n').append(indent);
      from = gaps.get(best).position() + 1;
      room = WIDTH - indent.length();
      next = best + 1;
    }
    result.append(sql, from, Math.min(end + 1, sql.length()));
    return end + 1;
  }

  /** Returns the end of the line. */
  private int findGaps(int start, List<Gap> gaps) {
    int depth = 0;
    int at = start;
    while (at < sql.length() && sql.charAt(at) != '\n') {
      if (sql.startsWith("--", at)) {
        int end = sql.indexOf('\n', at);
        return end < 0 ? sql.length() : end;
      }
      switch (sql.charAt(at)) {
        case '\'', '"', '`' -> at = closingQuote(at);
        case '(' -> depth++;
        case ')' -> depth--;
        case ' ' -> gaps.add(new Gap(at, cost(at, depth)));
        default -> {}
      }
      at++;
    }
    return Math.min(at, sql.length());
  }

  private int cost(int space, int depth) {
    if (sql.charAt(space - 1) == ',') {
      return 2 * depth;
    }
    boolean startsClause = CLAUSES.stream().anyMatch(word -> sql.startsWith(word, space));
    return startsClause ? 2 * depth + 1 : Integer.MAX_VALUE;
  }

  private int closingQuote(int opening) {
    char quote = sql.charAt(opening);
    int at = opening + 1;
    while (at < sql.length() && sql.charAt(at) != quote) {
      at += backslashEscapes && quote == '\'' && sql.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }
}
