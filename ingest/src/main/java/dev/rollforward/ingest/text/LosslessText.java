package dev.rollforward.ingest.text;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * Decodes text so that its bytes can always be recovered.
 *
 * <p>A byte that is not valid in the encoding becomes a lone surrogate, which valid text never
 * holds. For example, the byte E9 becomes U+DCE9. So one bad byte costs only one record, and the
 * reject keeps that record's bytes.
 */
public final class LosslessText extends Reader {
  private static final int ESCAPES = 0xDC00;
  private static final int BUFFER_SIZE = 1 << 17;
  private static final int LONGEST_SEQUENCE = 8;

  private final InputStream source;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes;
  private final CharBuffer decoded;
  private boolean sourceEnded;

  LosslessText(InputStream source, Charset encoding) {
    this(source, encoding, BUFFER_SIZE);
  }

  private LosslessText(InputStream source, Charset encoding, int bufferSize) {
    this.source = source;
    this.decoder = encoding.newDecoder();
    this.bytes = ByteBuffer.allocate(bufferSize).flip();
    this.decoded = CharBuffer.allocate(bufferSize).flip();
  }

  public static String decode(byte[] bytes, Charset encoding) {
    StringWriter text = new StringWriter();
    try (Reader reader =
        new LosslessText(
            new ByteArrayInputStream(bytes), encoding, bytes.length + LONGEST_SEQUENCE)) {
      reader.transferTo(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Returns the bytes from which a text was decoded. */
  public static byte[] encode(String text, Charset encoding) {
    if (!hasLoneSurrogate(text)) {
      return text.getBytes(encoding);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int start = 0;
    for (int escape = nextLoneSurrogate(text, 0);
        escape >= 0;
        escape = nextLoneSurrogate(text, start)) {
      bytes.writeBytes(text.substring(start, escape).getBytes(encoding));
      bytes.write(text.charAt(escape) - ESCAPES);
      start = escape + 1;
    }
    bytes.writeBytes(text.substring(start).getBytes(encoding));
    return bytes.toByteArray();
  }

  public static boolean hasLoneSurrogate(String text) {
    return nextLoneSurrogate(text, 0) >= 0;
  }

  private static int nextLoneSurrogate(String text, int from) {
    int index = from;
    while (index < text.length()) {
      if (!Character.isSurrogate(text.charAt(index))) {
        index++;
      } else if (Character.isSupplementaryCodePoint(text.codePointAt(index))) {
        index += 2;
      } else {
        return index;
      }
    }
    return -1;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    if (!decoded.hasRemaining() && !decodeMore()) {
      return -1;
    }
    int count = Math.min(length, decoded.remaining());
    decoded.get(target, offset, count);
    return count;
  }

  private boolean decodeMore() throws IOException {
    decoded.clear();
    while (decoded.position() == 0 && (bytes.hasRemaining() || !sourceEnded)) {
      CoderResult result = decoder.decode(bytes, decoded, sourceEnded);
      if (decoded.position() > 0) {
        break;
      }
      if (result.isError()) {
        escape(result.length());
      } else if (!sourceEnded) {
        readMore();
      }
    }
    return decoded.flip().hasRemaining();
  }

  private void escape(int length) {
    // Only the first byte or unit is escaped, so that a line end after a cut character still ends
    // the line.
    boolean twoByteUnits = decoder.charset().name().startsWith("UTF-16");
    for (int i = twoByteUnits ? Math.min(length, 2) : 1; i > 0; i--) {
      decoded.put((char) (ESCAPES + Byte.toUnsignedInt(bytes.get())));
    }
  }

  private void readMore() throws IOException {
    bytes.compact();
    int count = source.read(bytes.array(), bytes.position(), bytes.remaining());
    sourceEnded = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
