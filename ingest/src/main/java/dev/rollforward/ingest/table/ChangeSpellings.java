package dev.rollforward.ingest.table;

import static java.util.Map.entry;

import dev.rollforward.ingest.values.SentAs;
import java.util.Map;

/**
 * The settings for what a table's JSON changes do not state themselves.
 *
 * @param operations maps GoldenGate's operation names, in upper case, to I, U, D and T
 * @param unavailable the text that Debezium sends for a value that it does not have
 * @param quotedNumbersAreText whether Debezium's decimal.handling.mode is string
 * @param sentAs the encoding of each column, by its name in lower case
 */
public record ChangeSpellings(
    Map<String, String> operations,
    String unavailable,
    boolean quotedNumbersAreText,
    Map<String, SentAs> sentAs) {
  public static final ChangeSpellings USUAL =
      new ChangeSpellings(
          Map.ofEntries(
              entry("I", "I"),
              entry("U", "U"),
              entry("D", "D"),
              entry("T", "T"),
              entry("INSERT", "I"),
              entry("UPDATE", "U"),
              entry("DELETE", "D"),
              entry("TRUNCATE", "T")),
          "__debezium_unavailable_value",
          false,
          Map.of());
}
