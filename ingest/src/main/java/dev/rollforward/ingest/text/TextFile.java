package dev.rollforward.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.ProgressListener;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An input opened as text: unzipped, decoded, and without its byte order mark. */
public final class TextFile implements Closeable {
  private static final int SAMPLE_BYTES = 1 << 16;
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\{|\\[\\s*[{\\]]|null\\s)");
  private static final Pattern JSON_LINE = Pattern.compile("^\\{\\s*\"", Pattern.MULTILINE);

  private final InputFile file;
  private final boolean isZipped;
  private final Reader reader;
  private final Charset encoding;
  private final String sample;

  private TextFile(
      InputFile file, boolean isZipped, Reader reader, Charset encoding, String sample) {
    this.file = file;
    this.isZipped = isZipped;
    this.reader = reader;
    this.encoding = encoding;
    this.sample = sample;
  }

  public static TextFile open(InputFile file, @Nullable Charset stated, ProgressListener listener)
      throws IOException {
    InputStream bytes = new BufferedInputStream(file.open(listener), SAMPLE_BYTES);
    try {
      boolean isZipped = startsWith(peek(bytes), "1f8b");
      if (isZipped) {
        bytes = new BufferedInputStream(new Gunzip(bytes), SAMPLE_BYTES);
      }
      Charset encoding = takeEncoding(bytes, stated);
      String sample = LosslessText.decode(peek(bytes), encoding);
      requireMostlyDecoded(sample, encoding);
      return new TextFile(file, isZipped, new LosslessText(bytes, encoding), encoding, sample);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  public Reader reader() {
    return reader;
  }

  /** The text between two offsets of the file. In a zipped one, they must lie between members. */
  public Reader part(long from, long to) throws IOException {
    InputStream bytes = file.openPart(from, to);
    try {
      return new LosslessText(
          isZipped ? new Gunzip(new BufferedInputStream(bytes)) : bytes, encoding);
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  public boolean isZipped() {
    return isZipped;
  }

  public Charset encoding() {
    return encoding;
  }

  public boolean isBlank() {
    return sample.isBlank() && sample.length() < SAMPLE_BYTES / 2;
  }

  public boolean startsAsJson() {
    return JSON_START.matcher(sample).lookingAt();
  }

  /** True also for a file whose first record has lost its start. */
  public boolean hasJsonLines() {
    return JSON_LINE.matcher(sample).find();
  }

  /** The first lines, to tell the format by. The last may be cut. */
  public List<String> firstLines(int count) {
    return sample.lines().limit(count).toList();
  }

  /** A byte order mark outranks the option, which may be meant for the other files of a command. */
  private static Charset takeEncoding(InputStream bytes, @Nullable Charset stated)
      throws IOException {
    byte[] start = peek(bytes);
    if (startsWith(start, "504b0304") || startsWith(start, "d0cf11e0")) {
      throw new IOException("it is a zip archive or a workbook. Unpack it, or save it as CSV");
    }
    for (Charset marked : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      byte[] mark = "\uFEFF".getBytes(marked);
      if (startsWith(start, HexFormat.of().formatHex(mark))) {
        bytes.skipNBytes(mark.length);
        return marked;
      }
    }
    // Text starts with ASCII, of which every other byte is zero in UTF-16.
    boolean unmarkedUtf16 =
        start.length >= 4
            && ((start[0] == 0 && start[2] == 0 && start[1] != 0)
                || (start[1] == 0 && start[3] == 0 && start[0] != 0));
    if (stated == null ? unmarkedUtf16 : stated.equals(StandardCharsets.UTF_16)) {
      return start.length > 0 && start[0] == 0 ? UTF_16BE : UTF_16LE;
    }
    return stated == null ? UTF_8 : stated;
  }

  /** In the wrong encoding some records decode by chance, and would be stored as nonsense. */
  private static void requireMostlyDecoded(String sample, Charset encoding) throws IOException {
    List<String> beyondAscii =
        sample.lines().filter(line -> line.chars().anyMatch(c -> c > 127)).toList();
    long undecoded = beyondAscii.stream().filter(LosslessText::hasLoneSurrogate).count();
    if (undecoded > 2 && undecoded * 2 > beyondAscii.size()) {
      throw new IOException(
          "it is not %s text. Name its encoding with --encoding, such as --encoding GBK"
              .formatted(encoding));
    }
  }

  private static byte[] peek(InputStream bytes) throws IOException {
    bytes.mark(SAMPLE_BYTES);
    byte[] start = bytes.readNBytes(SAMPLE_BYTES);
    bytes.reset();
    return start;
  }

  private static boolean startsWith(byte[] bytes, String hex) {
    return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, hex.length() / 2)).equals(hex);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
