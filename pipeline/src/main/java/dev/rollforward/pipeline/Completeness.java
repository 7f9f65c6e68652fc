package dev.rollforward.pipeline;

import dev.rollforward.ingest.datahub.Connector;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ledger.Watermarks;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The last day whose changes are all in a table's log.
 *
 * @param obstacle why the day after it is not complete
 */
public record Completeness(Day through, String obstacle) {
  /** Looks no further than it must to tell whether a day is complete. */
  public static Completeness of(Pipeline pipeline, TableSettings table, Day wanted) {
    if (table.connector() != null) {
      return ofConnector(pipeline, table.connector(), wanted);
    }
    return sourcesOf(pipeline, table).stream()
        .map(source -> ofSource(pipeline, source))
        .min(Comparator.comparing(Completeness::through))
        .orElseGet(
            () ->
                until(
                    pipeline,
                    pipeline.clock().instant().minus(pipeline.settings().schedule().grace()),
                    "schedule.grace has not passed since its end"));
  }

  /** Whether anything but the clock says when the table's days are complete. */
  public static boolean isKnownFor(Pipeline pipeline, TableSettings table) {
    return table.connector() != null || !sourcesOf(pipeline, table).isEmpty();
  }

  private static List<Source> sourcesOf(Pipeline pipeline, TableSettings table) {
    return pipeline.settings().sources().stream()
        .filter(source -> source.feeds(table.name()) && table.table().adoptedLog() == null)
        .toList();
  }

  private static Completeness ofSource(Pipeline pipeline, Source source) {
    return pipeline
        .ledger()
        .watermarks()
        .slowest(source.name())
        .map(
            mark ->
                until(
                    pipeline,
                    mark.until(),
                    mark.unread() != null
                        ? "in the %s, %s".formatted(source.name(), mark.unread())
                        : "the %s has not been read past that day's end, nor to its own end after schedule.grace"
                            .formatted(source.name())))
        .orElseGet(
            () ->
                until(
                    pipeline,
                    Instant.EPOCH,
                    "the %s has never been read to its end".formatted(source.name())));
  }

  private static Completeness ofConnector(Pipeline pipeline, Connector connector, Day wanted) {
    String name = connector.name();
    Watermarks marks = pipeline.ledger().watermarks();
    Instant done = marks.slowest(name).map(Watermarks.Mark::until).orElse(Instant.EPOCH);
    if (until(pipeline, done, "").through().isBefore(wanted)) {
      done =
          Collections.min(
              List.of(
                  pipeline.clock().instant(),
                  pipeline.settings().dataHub().connectorDoneTime(connector, pipeline.sleeper())));
      marks.advance(name, List.of(new Watermarks.Mark("", done, null)));
    }
    return until(
        pipeline,
        done,
        "the %s is done only up to %s"
            .formatted(name, done.atZone(pipeline.settings().timezone()).toOffsetDateTime()));
  }

  private static Completeness until(Pipeline pipeline, Instant time, String obstacle) {
    return new Completeness(Day.of(time, pipeline.settings().timezone()).previous(), obstacle);
  }
}
