package dev.rollforward.pipeline.state;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.values.Notation;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The check for values that were read as base64 although they are also valid hex.
 *
 * @param columns the columns with such values, by the day of their change or their load
 * @param stated what the settings say now; null if they still say nothing
 */
public record BinaryGuesses(
    NavigableMap<Day, Set<String>> columns, Notation.@Nullable Binary stated) {
  public static final String NAME = "notation";

  /** The guesses stay in the rows, so every day since the load is in doubt. */
  Optional<Check> check(@Nullable Day load, Day day) {
    if (load == null || columns.isEmpty() || stated == Notation.Binary.BASE64) {
      return Optional.empty();
    }
    // Once they are known to be wrong, their own day fails and later days carry that over.
    NavigableMap<Day, Set<String>> guessed =
        columns.subMap(stated == null ? load : day, true, day, true);
    if (guessed.isEmpty()) {
      return Optional.empty();
    }
    String names =
        guessed.values().stream().flatMap(Set::stream).distinct().sorted().collect(joining(", "));
    String guess =
        "values of %s that could be hex were read as base64, first on %s. "
            .formatted(names, guessed.firstKey());
    return Optional.of(
        stated == null
            ? new Check(
                NAME, CheckStatus.WARN, guess + "Set notation.binary to base64 or hex", List.of())
            : new Check(
                NAME,
                CheckStatus.FAIL,
                guess + "notation.binary says hex, so they are wrong. Load a new dump",
                List.of()));
  }
}
