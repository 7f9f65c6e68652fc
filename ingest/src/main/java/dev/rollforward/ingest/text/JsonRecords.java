package dev.rollforward.ingest.text;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into JSON records. They can be one on a line, several on a line, indented, or in a
 * list.
 *
 * <p>A JSON parser cannot go on after a broken record, so this class finds the ends itself. A
 * broken record ends at the next line that opens an object with the same or less indentation.
 */
public final class JsonRecords {
  private final LookaheadReader input;
  private final boolean mayGrow;
  private final StringBuilder text = new StringBuilder();

  /** The number of blanks so far on this line, or -1 once the line has had any other character. */
  private int indent;

  private int recordIndent;
  private @Nullable RawRecord unfinished;

  public JsonRecords(Reader reader) {
    this(new LookaheadReader(reader, 1), false);
  }

  /**
   * If the input may grow, an unfinished last record is not returned but left as the {@link #rest}.
   */
  public JsonRecords(LookaheadReader input, boolean mayGrow) {
    this.input = input;
    this.mayGrow = mayGrow;
  }

  /** Returns the unfinished text after the last record, which may be empty. */
  public RawRecord rest() {
    return unfinished == null ? new RawRecord("", input.line()) : unfinished;
  }

  /** Returns the next record, well-formed or not, or null at the end. */
  public @Nullable JsonRecord next() throws IOException {
    while (isBetweenRecords(input.peek())) {
      int before = indent;
      // The bracket counts as indentation, so that a list's first record lines up with the later
      // ones.
      if (take() == '[' && before >= 0) {
        indent = before + 1;
      }
    }
    if (input.peek() == LookaheadReader.END) {
      return null;
    }
    long line = input.line();
    text.setLength(0);
    recordIndent = indent < 0 ? recordIndent : indent;
    JsonRecord onOneLine = input.peek() == '{' ? input.takeObjectOnLine() : null;
    if (onOneLine != null) {
      indent = -1;
      return onOneLine;
    }
    if (input.peek() != '{' || !readObject(line)) {
      readToNextRecord(line);
      if (mayGrow && input.peek() == LookaheadReader.END) {
        unfinished = new RawRecord(text.toString(), line);
        return null;
      }
    }
    return new JsonRecord(new RawRecord(RawRecord.takeText(text).stripTrailing(), line), null);
  }

  private boolean readObject(long line) throws IOException {
    int depth = 0;
    do {
      int character = keep(line);
      if (character == '{') {
        depth++;
      } else if (character == '}' && --depth == 0) {
        return true;
      } else if (character == '"' && !readString(line)) {
        return false;
      }
    } while (!atRecordStart());
    return false;
  }

  private boolean readString(long line) throws IOException {
    boolean escaped = false;
    while (input.peek() != LookaheadReader.END && !LookaheadReader.endsLine(input.peek())) {
      int character = keep(line);
      if (character == '"' && !escaped) {
        return true;
      }
      escaped = character == '\\' && !escaped;
    }
    return false;
  }

  private void readToNextRecord(long line) throws IOException {
    while (!atRecordStart() && !isTombstone()) {
      keep(line);
    }
  }

  private boolean isTombstone() throws IOException {
    return LookaheadReader.endsLine(input.peek()) && "null".contentEquals(text);
  }

  private boolean atRecordStart() throws IOException {
    int next = input.peek();
    return next == LookaheadReader.END || (next == '{' && indent >= 0 && indent <= recordIndent);
  }

  private int keep(long line) throws IOException {
    if (text.length() >= RawRecord.MAX_CHARACTERS) {
      throw RawRecord.tooLong(line);
    }
    int character = take();
    text.append((char) character);
    return character;
  }

  private int take() throws IOException {
    int character = input.next();
    if (LookaheadReader.endsLine(character)) {
      indent = 0;
    } else if (indent >= 0) {
      indent = character == ' ' || character == '\t' ? indent + 1 : -1;
    }
    return character;
  }

  /** A byte order mark appears between records where two files were concatenated. */
  private static boolean isBetweenRecords(int character) {
    return " \t\r\n,[]\uFEFF".indexOf(character) >= 0;
  }
}
