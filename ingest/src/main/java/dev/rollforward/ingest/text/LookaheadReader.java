package dev.rollforward.ingest.text;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Reads characters with one character of lookahead, and counts lines. LF, CRLF and CR each end a
 * line.
 */
public final class LookaheadReader {
  static final int END = -1;
  static final int BUFFER_SIZE = 1 << 17;

  private final Reader reader;
  private final char[] buffer;
  private int position;
  private int limit;
  private long line;

  public LookaheadReader(Reader reader, long firstLine) {
    this.buffer = new char[BUFFER_SIZE];
    this.reader = reader;
    this.line = firstLine;
  }

  public LookaheadReader(String text) {
    this.buffer = text.toCharArray();
    this.limit = buffer.length;
    this.reader = Reader.nullReader();
    this.line = 1;
  }

  /** The line of the next character. */
  public long line() {
    return line;
  }

  int peek() throws IOException {
    if (position == limit) {
      position = 0;
      limit = buffer.length == 0 ? 0 : Math.max(reader.read(buffer), 0);
    }
    return position < limit ? buffer[position] : END;
  }

  int next() throws IOException {
    int character = peek();
    if (character != END) {
      position++;
      if (character == '\n' || (character == '\r' && peek() != '\n')) {
        line++;
      }
    }
    return character;
  }

  boolean isAtEndOfLine() throws IOException {
    return peek() == END || endsLine(peek());
  }

  /** Takes the rest of the line without its ending, or as much of it as the buffer holds. */
  String takePartOfLine() {
    int start = position;
    int end = start;
    while (end < limit && !endsLine(buffer[end])) {
      end++;
    }
    position = end;
    return new String(buffer, start, end - start);
  }

  /**
   * Takes a JSON object in one step if it is well-formed, ends on this line and lies within the
   * buffer, as nearly all do. Otherwise takes nothing and returns null.
   */
  @Nullable JsonRecord takeObjectOnLine() {
    JsonRecord record = JsonObjectParser.parseFirstOnLine(buffer, position, limit, line);
    if (record != null) {
      position += record.raw().text().length();
    }
    return record;
  }

  static boolean endsLine(int character) {
    return character == '\n' || character == '\r';
  }
}
