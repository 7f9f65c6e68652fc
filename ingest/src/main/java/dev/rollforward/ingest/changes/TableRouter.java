package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.model.SafeText;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the tables that a source's table name stands for. MailMessage case does not matter, and the
 * shorter of two names need only match the end of the longer: {@code PDB1.APP.ORDERS} is {@code
 * APP.ORDERS}, and {@code ARCHIVE.ORDERS} is not.
 */
final class TableRouter {
  private static final int REMEMBERED_NAMES = 10_000;

  private final List<ChangeHandler> handlers;
  private final Map<String, List<ChangeHandler>> routes = new HashMap<>();
  private final Map<String, String> schemas = new HashMap<>();
  private final IngestJournal journal;

  TableRouter(List<SourceTable> tables, IngestJournal journal) {
    this.journal = journal;
    this.handlers = tables.stream().map(ChangeHandler::new).toList();
  }

  Optional<ChangeHandler> named(String table) {
    return handlers.stream()
        .filter(handler -> handler.source().table().name().equals(table))
        .findFirst();
  }

  /** Empty for a table that has no settings. */
  List<ChangeHandler> route(String sourceName) throws BadRecordException {
    List<ChangeHandler> route = routes.get(sourceName);
    if (route == null) {
      route = match(sourceName);
      if (routes.size() < REMEMBERED_NAMES) {
        routes.put(sourceName, route);
      }
    }
    return route;
  }

  private List<ChangeHandler> match(String sourceName) throws BadRecordException {
    List<String> name = lastPartFirst(sourceName);
    if (name.contains("")) {
      throw new BadRecordException("'" + SafeText.excerpt(sourceName) + "' is not a table's name");
    }
    int best = handlers.stream().mapToInt(handler -> closeness(name, handler)).max().orElse(0);
    List<ChangeHandler> matches =
        handlers.stream().filter(handler -> best > 0 && closeness(name, handler) == best).toList();
    if (matches.stream().map(TableRouter::nameOf).distinct().count() > 1) {
      throw new BadRecordException(
          "the table %s could be any of %s. Have the source write its schema too"
              .formatted(
                  sourceName,
                  matches.stream().map(handler -> handler.source().sourceName()).toList()));
    }
    for (ChangeHandler handler : matches) {
      for (int part = nameOf(handler).size(); part < Math.min(name.size(), 3); part++) {
        requireFirst(handler, part == 1 ? "schema" : "database", name.get(part));
      }
    }
    return matches;
  }

  /** Settings that name no schema, or no database, take the first one to arrive, for good. */
  private void requireFirst(ChangeHandler handler, String kind, String schema)
      throws BadRecordException {
    String table = handler.source().table().name();
    String first =
        schemas.computeIfAbsent(
            kind.equals("schema") ? table : table + " " + kind,
            subject -> journal.firstSchema(subject, schema));
    if (!first.equals(schema)) {
      throw new BadRecordException(
          "its %s is %s, and %s already holds changes of the %s %s. If that is the right one, put it in tables.%s.source-table. If not, add the table under a new name, with its %s, and ingest again"
              .formatted(
                  kind,
                  SafeText.excerpt(schema),
                  table,
                  kind,
                  SafeText.excerpt(first),
                  table,
                  kind));
    }
  }

  /** 0 if the names disagree. Else more for each part they share, and most if they are the same. */
  private static int closeness(List<String> name, ChangeHandler handler) {
    List<String> ours = nameOf(handler);
    int shared = Math.min(name.size(), ours.size());
    if (!name.subList(0, shared).equals(ours.subList(0, shared))) {
      return 0;
    }
    return 2 * shared + (name.size() == ours.size() ? 1 : 0);
  }

  private static List<String> nameOf(ChangeHandler handler) {
    return lastPartFirst(handler.source().sourceName());
  }

  private static List<String> lastPartFirst(String name) {
    List<String> parts =
        Arrays.asList(name.strip().replace("\"", "").toLowerCase(Locale.ROOT).split("\\.", -1));
    Collections.reverse(parts);
    return parts;
  }
}
