package dev.rollforward.reconcile.stats.counters;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.model.RollforwardException;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;

/** A reading as the ledger holds it. */
public final class ReadingJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  private ReadingJson() {}

  public static String write(Reading reading) {
    Mapping mapping = reading.mapping();
    ObjectNode json =
        JSON.createObjectNode()
            .put("role", mapping.processType().inJson)
            .put("process", mapping.process())
            .put("trail", mapping.trail())
            .put("source", mapping.source().text())
            .put("target", mapping.target().text())
            .put("repeat", mapping.repeat())
            .put("taken_at", reading.takenAt().toString())
            .put("in_utc", reading.inUtc());
    ArrayNode sections = json.putArray("sections");
    for (Section section : reading.sections()) {
      sections
          .addObject()
          .put("kind", section.kind().stored)
          .put("since", Objects.toString(section.since(), null))
          .put("inserts", section.counts().inserts())
          .put("updates", section.counts().updates())
          .put("deletes", section.counts().deletes())
          .put("upserts", section.counts().upserts())
          .put("discards", section.counts().discards());
    }
    return json.toString();
  }

  public static Reading read(String text) {
    try {
      JsonNode json = JSON.readTree(text);
      return new Reading(
          new Mapping(
              constant(ProcessType.values(), type -> type.inJson, json.required("role")),
              json.required("process").asText(),
              json.required("trail").asText(),
              new TableName(json.required("source").asText()),
              new TableName(json.required("target").asText()),
              json.required("repeat").asInt()),
          LocalDateTime.parse(json.required("taken_at").asText()),
          json.required("in_utc").asBoolean(),
          json.required("sections").valueStream().map(ReadingJson::section).toList());
    } catch (JsonProcessingException e) {
      throw new RollforwardException(
          "Cannot read the ledger's table stats_readings: a row is not JSON.\n"
              + "Restore the ledger from a copy.",
          e);
    }
  }

  private static <T> T constant(T[] constants, Function<T, String> spelling, JsonNode stored) {
    return Arrays.stream(constants)
        .filter(one -> spelling.apply(one).equals(stored.asText()))
        .findAny()
        .orElseThrow();
  }

  private static Section section(JsonNode json) {
    JsonNode since = json.required("since");
    return new Section(
        constant(Section.Kind.values(), kind -> kind.stored, json.required("kind")),
        since.isNull() ? null : LocalDateTime.parse(since.asText()),
        new OperationCounts(
            json.required("inserts").asLong(),
            json.required("updates").asLong(),
            json.required("deletes").asLong(),
            json.required("upserts").asLong(),
            json.required("discards").asLong()));
  }
}
