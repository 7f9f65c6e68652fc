package dev.rollforward.ingest.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.SafeText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parses one JSON record, and keeps each number as its text.
 *
 * <p>Jackson's tree is not used, because it rewrites numbers before the column's type is known. For
 * example, a string column must store {@code 1e3} as it came, and not as {@code 1E+3}.
 */
public final class JsonObjectParser {
  private static final int MAX_NESTING = 100;

  /** This is over three times what a record of the widest table has, with its schema. */
  private static final int MAX_TOKENS = 200_000;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_NESTING)
                  .maxTokenCount(MAX_TOKENS)
                  .build())
          .build();

  private JsonObjectParser() {}

  public static JsonObject parse(String text) throws BadRecordException {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new BadRecordException("it is not a JSON object");
      }
      JsonObject object = readObject(parser);
      if (parser.nextToken() != null) {
        throw new BadRecordException("it has more text after its JSON object");
      }
      return object;
    } catch (StreamConstraintsException e) {
      throw new BadRecordException(
          "it is past a limit of JSON: %s levels, %s names and values, or 1000 characters in a number"
              .formatted(MAX_NESTING, MAX_TOKENS),
          e);
    } catch (JsonProcessingException e) {
      String reason =
          Objects.toString(e.getOriginalMessage(), "")
              .replaceAll("(?s) \\((start marker|for Object|for Array).*", "");
      throw new BadRecordException("it is broken JSON: " + SafeText.excerpt(reason), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Parses the object that opens at {@code from}. Returns null if it is broken or does not end on
   * its line.
   */
  static @Nullable JsonRecord parseFirstOnLine(char[] text, int from, int to, long line) {
    try (JsonParser parser = JSON.createParser(text, from, to - from)) {
      parser.nextToken();
      JsonObject object = readObject(parser);
      JsonLocation end = parser.currentLocation();
      return end.getLineNr() == 1
          ? new JsonRecord(
              new RawRecord(new String(text, from, (int) end.getCharOffset()), line), object)
          : null;
    } catch (IOException | BadRecordException ignored) {
      // The caller then finds the end of the record itself, and parse() reports the error.

      return null;
    }
  }

  private static JsonObject readObject(JsonParser parser) throws IOException, BadRecordException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>(32);
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      int before = members.size();
      members.put(name, readValue(parser, parser.nextToken()));
      if (members.size() == before) {
        throw new BadRecordException("it has the member " + SafeText.excerpt(name) + " twice");
      }
    }
    return new JsonObject(members);
  }

  private static @Nullable Object readValue(JsonParser parser, JsonToken token)
      throws IOException, BadRecordException {
    return switch (token) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> readList(parser);
      case VALUE_NULL -> null;
      case VALUE_STRING -> parser.getText();
      default -> new Literal(parser.getText());
    };
  }

  private static List<@Nullable Object> readList(JsonParser parser)
      throws IOException, BadRecordException {
    List<@Nullable Object> items = new ArrayList<>();
    for (JsonToken token = parser.nextToken();
        token != JsonToken.END_ARRAY;
        token = parser.nextToken()) {
      items.add(readValue(parser, token));
    }
    return items;
  }
}
