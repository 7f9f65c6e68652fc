package dev.rollforward.reconcile.stats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.model.RollforwardException;
import java.time.LocalDateTime;
import java.util.Objects;

/** A reading as the ledger holds it. */
final class ReadingJson {
  private static final ObjectMapper JSON = new ObjectMapper();

  private ReadingJson() {}

  static String write(Reading reading) {
    Route route = reading.route();
    ObjectNode json =
        JSON.createObjectNode()
            .put("role", route.role().name())
            .put("process", route.process())
            .put("trail", route.trail())
            .put("source", route.source().text())
            .put("target", route.target().text())
            .put("repeat", route.repeat())
            .put("taken_at", reading.takenAt().toString())
            .put("in_utc", reading.inUtc());
    ArrayNode sections = json.putArray("sections");
    for (Section section : reading.sections()) {
      sections
          .addObject()
          .put("kind", section.kind().name())
          .put("since", Objects.toString(section.since(), null))
          .put("inserts", section.tally().inserts())
          .put("updates", section.tally().updates())
          .put("deletes", section.tally().deletes())
          .put("upserts", section.tally().upserts())
          .put("discards", section.tally().discards());
    }
    return json.toString();
  }

  static Reading read(String text) {
    try {
      JsonNode json = JSON.readTree(text);
      return new Reading(
          new Route(
              Role.valueOf(json.required("role").asText()),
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

  private static Section section(JsonNode json) {
    JsonNode since = json.required("since");
    return new Section(
        Section.Kind.valueOf(json.required("kind").asText()),
        since.isNull() ? null : LocalDateTime.parse(since.asText()),
        new Tally(
            json.required("inserts").asLong(),
            json.required("updates").asLong(),
            json.required("deletes").asLong(),
            json.required("upserts").asLong(),
            json.required("discards").asLong()));
  }
}
