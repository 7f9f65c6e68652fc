package dev.rollforward.ingest.text;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.ProgressListener;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The records below a CSV header. A stray quote would swallow the lines after it, so when a record
 * of several lines turns out broken, only its first line is, and reading goes on from the second.
 */
public final class CsvRecords {
  private static final long FREE_REREADS = 200_000;

  private final Characters input;
  private final CsvSyntax.Header header;
  private final Deque<Line> unread = new ArrayDeque<>();
  private final StringBuilder lineText = new StringBuilder();
  private long emptyRows;
  private long repeatedHeaders;
  private long linesReadAgain;
  private final boolean mayGrow;
  private final StringBuilder sinceLastRecord = new StringBuilder();
  private @Nullable RawRecord unfinished;

  private record Line(String text, String ending, long number) {}

  /** A record, with its cells if it is well-formed. */
  public final class CsvRecord {
    private final RawRecord raw;
    private final @Nullable List<@Nullable String> cells;

    private CsvRecord(RawRecord raw, @Nullable List<@Nullable String> cells) {
      this.raw = raw;
      this.cells = cells;
    }

    public RawRecord raw() {
      return raw;
    }

    public List<@Nullable String> cells() throws BadRecordException {
      return cells != null ? cells : header.syntax().cells(raw.text(), header.names().size());
    }
  }

  public CsvRecords(Reader reader, CsvSyntax.Header header) {
    this(new Characters(reader, 1), header, false);
  }

  /** If the input may grow, a last record that is not finished is left as the {@link #rest}. */
  public CsvRecords(Characters input, CsvSyntax.Header header, boolean mayGrow) {
    this.input = input;
    this.header = header;
    this.mayGrow = mayGrow;
  }

  /** After the last record: the text that was left, which may be none. */
  public RawRecord rest() {
    return unfinished == null ? new RawRecord("", input.line()) : unfinished;
  }

  /**
   * The next record that holds anything, or null at the end. Repeats of the header are passed over.
   */
  public @Nullable CsvRecord next() throws IOException {
    for (Line first = nextLine(); first != null; first = nextLine()) {
      if (mayGrow && first.ending().isEmpty()) {
        return leave(List.of(first));
      }
      if (first.number() <= header.line()) {
        continue;
      }
      if (mayGrow && (isEmpty(first.text()) || isHeader(first))) {
        sinceLastRecord.append(first.text()).append(first.ending());
      }
      if (isEmpty(first.text())) {
        emptyRows += first.text().isEmpty() ? 0 : 1;
      } else if (isHeader(first)) {
        repeatedHeaders++;
      } else {
        return recordFrom(first);
      }
    }
    return null;
  }

  /** Tells what was passed over. Call it after the last record. */
  public void explain(String input, ProgressListener listener) {
    if (header.line() > 1) {
      listener.note(
          "%s: took line %s as the header, and left out what is above it."
              .formatted(input, header.line()));
    }
    if (header.syntax().isPadded()) {
      listener.note(
          input
              + ": its header has blanks around its names, so those around unquoted cells were left"
              + " out too.");
    }
    if (repeatedHeaders > 0) {
      listener.note(
          "%s: left out lines that repeat the header: %s.".formatted(input, repeatedHeaders));
    }
    if (emptyRows > 0) {
      listener.note("%s: left out rows with nothing in any cell: %s.".formatted(input, emptyRows));
    }
  }

  private boolean isHeader(Line line) {
    return header.names().size() > 1 && line.text().replace("\uFEFF", "").equals(header.text());
  }

  /** As {@link #rest}, but from the start of the last record on. */
  public RawRecord restFrom(CsvRecord last) {
    return new RawRecord(last.raw().text() + sinceLastRecord + rest().text(), last.raw().line());
  }

  private @Nullable CsvRecord leave(List<Line> lines) {
    unfinished =
        new RawRecord(
            lines.stream().map(line -> line.text() + line.ending()).collect(joining()),
            lines.get(0).number());
    return null;
  }

  private @Nullable CsvRecord recordFrom(Line first) throws IOException {
    List<Line> taken = new ArrayList<>();
    try {
      String text = first.text();
      List<@Nullable String> cells = header.syntax().split(text);
      // Stray quotes on every line would else each search all the lines after them.
      if (cells == null && linesReadAgain < FREE_REREADS + first.number()) {
        text = throughClosingQuote(first, taken);
        List<Line> lines = Stream.concat(Stream.of(first), taken.stream()).toList();
        if (mayGrow && lines.get(lines.size() - 1).ending().isEmpty()) {
          return leave(lines);
        }
        cells = header.syntax().split(text);
        if (mayGrow && cells == null && unread.isEmpty() && input.peek() == Characters.END) {
          return leave(lines);
        }
      }
      sinceLastRecord.setLength(0);
      sinceLastRecord.append((taken.isEmpty() ? first : taken.get(taken.size() - 1)).ending());
      return new CsvRecord(
          new RawRecord(text, first.number()),
          CsvSyntax.requireCount(cells, header.names().size()));
    } catch (BadRecordException ignored) {
      // The record says why when it is asked for its cells.
      linesReadAgain += taken.size();
      Collections.reverse(taken);
      taken.forEach(unread::push);
      return new CsvRecord(new RawRecord(first.text(), first.number()), null);
    }
  }

  private String throughClosingQuote(Line first, List<Line> taken)
      throws IOException, BadRecordException {
    StringBuilder text = new StringBuilder(first.text());
    String ending = first.ending();
    // Short lines cost far more as objects than as text.
    while (text.length() + 100L * taken.size() < RawRecord.MAX_CHARACTERS) {
      Line line = nextLine();
      if (line == null) {
        break;
      }
      taken.add(line);
      text.append(ending).append(line.text());
      ending = line.ending();
      if (line.text().contains("\"") && header.syntax().split('"' + line.text()) != null) {
        break;
      }
    }
    return text.toString();
  }

  /** Blanks in a cell are a value, but a line of blanks alone has too few cells to be a row. */
  private boolean isEmpty(String line) {
    for (int i = 0; i < line.length(); i++) {
      if (line.charAt(i) != header.syntax().separator()) {
        return header.names().size() > 1 && line.isBlank();
      }
    }
    return true;
  }

  private @Nullable Line nextLine() throws IOException {
    if (!unread.isEmpty() || input.peek() == Characters.END) {
      return unread.poll();
    }
    long number = input.line();
    lineText.setLength(0);
    int character = input.next();
    for (;
        character != Characters.END && !Characters.endsLine(character);
        character = input.next()) {
      if (lineText.length() >= RawRecord.MAX_CHARACTERS) {
        throw RawRecord.tooLong(number);
      }
      lineText.append((char) character);
    }
    String ending = character == Characters.END ? "" : Character.toString(character);
    if (character == '\r' && input.peek() == '\n') {
      input.next();
      ending = "\r\n";
    }
    return new Line(RawRecord.takeText(lineText), ending, number);
  }
}
