package dev.rollforward.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds each table's key: from options, from what the input states, or by asking. */
final class KeyQuestions {
  private final Map<String, Map<String, String>> tables;
  private final Console console;

  /**
   * For each table, the map leads from a column's name in the warehouse to its name in the source.
   */
  KeyQuestions(Map<String, Map<String, String>> tables, Console console) {
    this.tables = tables;
    this.console = console;
  }

  /** Fails with an {@link IllegalArgumentException} that says what to give. */
  Map<String, List<String>> keys(Map<String, String> given, Map<String, List<String>> stated) {
    Map<String, List<String>> keys = new HashMap<>();
    stated.forEach((name, columns) -> keys.put(name, resolve(name, columns)));
    given.forEach(
        (typed, columns) -> {
          String name = typed.toLowerCase(Locale.ROOT);
          if (!tables.containsKey(name)) {
            throw new IllegalArgumentException(
                "Cannot use --key %s: the tables are %s."
                    .formatted(typed, String.join(", ", tables.keySet())));
          }
          keys.put(name, parse(name, columns));
        });
    List<String> missing = new ArrayList<>();
    for (String name : tables.keySet()) {
      if (!keys.containsKey(name)) {
        ask(name)
            .ifPresentOrElse(
                key -> keys.put(name, key),
                () ->
                    missing.add(
                        "  --key %s=COLUMN[,COLUMN...] from: %s".formatted(name, columnsOf(name))));
      }
    }
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(
          "The file does not name primary keys. Nothing was written. Add:\n"
              + String.join("\n", missing));
    }
    return keys;
  }

  private Optional<List<String>> ask(String name) {
    String question =
        "Which columns are the primary key of %s (%s)?".formatted(name, columnsOf(name));
    while (true) {
      try {
        return console.ask(question).map(answer -> parse(name, answer));
      } catch (IllegalArgumentException e) {
        console.message(requireNonNull(e.getMessage()));
      }
    }
  }

  private List<String> parse(String name, String columns) {
    return resolve(name, List.of(columns.strip().split("[,\\s]+", -1)));
  }

  private List<String> resolve(String name, List<String> columns) {
    Map<String, String> sourceNames = requireNonNull(tables.get(name));
    return columns.stream()
        .map(
            typed ->
                Stream.concat(
                        sourceNames.entrySet().stream()
                            .filter(column -> column.getValue().equalsIgnoreCase(typed))
                            .map(Map.Entry::getKey),
                        sourceNames.keySet().stream().filter(typed::equalsIgnoreCase))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                "'%s' is not a column of %s. Its columns are: %s."
                                    .formatted(typed, name, columnsOf(name)))))
        .distinct()
        .toList();
  }

  private String columnsOf(String name) {
    return String.join(", ", requireNonNull(tables.get(name)).keySet());
  }
}
