package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.rollforward.model.SafeText;
import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import dev.rollforward.reconcile.stats.counters.ProcessType;
import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.Section;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the Microservices API's {@code statisticsTableExtract} and {@code statisticsTableReplicat}.
 * A table's counters name neither their process nor their time. Those come from the context, which
 * is the JSON objects around the counters.
 */
final class StatsJsonParser {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final Pattern PROCESS_TYPE = Pattern.compile("statisticsTable(Extract|Replicat)");
  private static final Pattern LINK = Pattern.compile("/mpoints/([\\w$#]{1,30})/statisticsTable");
  private static final Pattern COUNT = Pattern.compile("(\\d{1,15})(?:\\.0+)?");
  private static final String PROCESS = "process";
  private static final String CAPTURED_AT = "capturedAt";
  private static final String LAST_STARTED = "lastStarted";
  private static final String KIND = "kind";

  private final Capture capture;
  private final @Nullable Instant ranAt;
  private final Map<Mapping, Integer> mappings = new HashMap<>();

  StatsJsonParser(Capture capture, @Nullable Instant ranAt) {
    this.capture = capture;
    this.ranAt = ranAt;
  }

  /** Reads one document after another, from an offset. */
  void read(String text, int start) {
    try (JsonParser parser = JSON.createParser(text.substring(start))) {
      while (parser.nextToken() != null) {
        JsonNode document = JSON.readTree(parser);
        if (document.findValue("tableName") == null) {
          capture.addProblem(
              "a JSON document holds no tableName. Capture statisticsTableExtract or"
                  + " statisticsTableReplicat");
        }
        visit(document, Map.of());
      }
    } catch (IOException e) {
      // Jackson's message is left out, because it quotes the text.
      JsonLocation at = e instanceof JsonProcessingException error ? error.getLocation() : null;
      String place =
          at == null
              ? ""
              : "line " + (text.substring(0, start).lines().count() + at.getLineNr()) + ": ";
      capture.addProblem(place + "the JSON is cut short or broken");
    }
  }

  private void visit(JsonNode node, Map<String, String> inherited) {
    Map<String, String> context = new HashMap<>(inherited);
    for (JsonNode link : node.path("links")) {
      String address = link.path("href").asText();
      putIfFound(context, PROCESS, LINK, address);
      putIfFound(context, KIND, PROCESS_TYPE, address);
    }
    putIfFound(context, KIND, PROCESS_TYPE, node.path("$schema").asText());
    for (String key : List.of(PROCESS, CAPTURED_AT, LAST_STARTED)) {
      if (node.hasNonNull(key)) {
        context.put(key, node.path(key).asText());
      }
    }
    if (node.has(CAPTURED_AT)) {
      mappings.clear();
    }
    if (node.has("tableName")) {
      readTable(node, context);
    } else if (node.isArray()) {
      node.forEach(item -> visit(item, context));
    } else {
      node.forEachEntry(
          (key, child) -> {
            Map<String, String> within = new HashMap<>(context);
            putIfFound(within, KIND, PROCESS_TYPE, key);
            visit(child, within);
          });
    }
  }

  private static void putIfFound(
      Map<String, String> context, String key, Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    if (found.find()) {
      context.put(key, found.group(1));
    }
  }

  private void readTable(JsonNode node, Map<String, String> context) {
    try {
      String name = node.path("tableName").asText();
      if (name.isBlank() || name.length() > 400) {
        throw new IllegalArgumentException("a tableName is not a table's name");
      }
      LocalDateTime takenAt = takenAt(context);
      LocalDateTime since = time(context, LAST_STARTED);
      if (since != null && since.isAfter(takenAt)) {
        throw new IllegalArgumentException("lastStarted is later than the capture");
      }
      Mapping mapping = mapping(name, context).numbered(mappings);
      capture.add(
          new Reading(
              mapping,
              takenAt,
              true,
              List.of(new Section(Section.Kind.TOTAL, since, counts(node, name)))));
    } catch (IllegalArgumentException e) {
      capture.addProblem(requireNonNull(e.getMessage()));
    }
  }

  private static Mapping mapping(String table, Map<String, String> context) {
    String kind = context.get(KIND);
    String process = context.getOrDefault(PROCESS, "");
    if (kind == null || !process.matches("[\\w$#]{1,30}")) {
      throw new IllegalArgumentException(
          "the JSON does not say whose counters it holds. Keep the reply's links, or wrap it as"
              + " {\"process\": \"NAME\", \"statisticsTableExtract\": REPLY}");
    }
    return new Mapping(
        ProcessType.valueOf(kind.toUpperCase(Locale.ROOT)), process, "", table, table);
  }

  private LocalDateTime takenAt(Map<String, String> context) {
    LocalDateTime stated = time(context, CAPTURED_AT);
    if (stated != null) {
      return stated;
    }
    if (ranAt == null) {
      throw new IllegalArgumentException(
          "the JSON does not say when it was taken. Wrap it as {\"capturedAt\":"
              + " \"2016-12-07T00:00:05+08:00\", \"reply\": REPLY}");
    }
    return LocalDateTime.ofInstant(ranAt, ZoneOffset.UTC).truncatedTo(ChronoUnit.SECONDS);
  }

  /** Returns the time in UTC, or null if the key is absent. */
  private static @Nullable LocalDateTime time(Map<String, String> context, String key) {
    String text = context.get(key);
    if (text == null) {
      return null;
    }
    String problem = key + " is not a time with an offset. Write it as 2016-12-07T00:00:05+08:00";
    if (!text.matches("\\d{4}-.*")) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return LocalDateTime.ofInstant(OffsetDateTime.parse(text).toInstant(), ZoneOffset.UTC)
          .truncatedTo(ChronoUnit.SECONDS);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  private static OperationCounts counts(JsonNode node, String table) {
    return new OperationCounts(
        count(node, "mappedTotalInserts", table),
        count(node, "mappedTotalUpdates", table),
        count(node, "mappedTotalDeletes", table),
        node.has("mappedTotalUpserts") ? count(node, "mappedTotalUpserts", table) : 0,
        node.has("totalDiscards") ? count(node, "totalDiscards", table) : 0);
  }

  private static long count(JsonNode node, String key, String table) {
    Matcher digits = COUNT.matcher(node.path(key).asText());
    if (!digits.matches()) {
      throw new IllegalArgumentException(
          "%s of %s is missing or not a count".formatted(key, SafeText.excerpt(table)));
    }
    return Long.parseLong(digits.group(1));
  }
}
