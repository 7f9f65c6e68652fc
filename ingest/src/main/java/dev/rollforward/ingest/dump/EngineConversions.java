package dev.rollforward.ingest.dump;

import dev.rollforward.ingest.values.Values;
import dev.rollforward.model.ColumnType;
import dev.rollforward.sql.ParquetStatements.Conversion;
import dev.rollforward.sql.ParquetStatements.SteadyOffset;
import dev.rollforward.warehouse.embedded.ParquetFiles.FileColumn;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides which Parquet columns DuckDB may convert by itself. It may only where each value that it
 * accepts comes out as it would from {@link Values}.
 */
final class EngineConversions {
  private static final Pattern EXACT_NUMBER =
      Pattern.compile("U?(TINYINT|SMALLINT|INTEGER|BIGINT)|DECIMAL\\(\\d+,\\d+\\)");
  private static final Set<String> WALL_TIMES = Set.of("DATE", "TIMESTAMP", "TIMESTAMP_NS");

  private EngineConversions() {}

  /** Empty if the values must be read in Java. */
  static Optional<Conversion> between(FileColumn stored, ColumnType wanted) {
    String type = stored.type();
    return switch (wanted.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL ->
          onlyIf(EXACT_NUMBER.matcher(type).matches(), Conversion.EXACT_NUMBER);
      case FLOAT -> onlyIf(type.equals("FLOAT"), Conversion.FLOATING_POINT);
      case DOUBLE -> onlyIf(type.equals("DOUBLE"), Conversion.FLOATING_POINT);
      case BOOLEAN -> onlyIf(type.equals("BOOLEAN"), Conversion.NONE);
      case STRING, CHAR -> onlyIf(!stored.holdsBytes() && !stored.holdsInstants(), Conversion.TEXT);
      case BINARY -> onlyIf(stored.holdsBytes(), Conversion.BYTES);
      case DATE -> onlyIf(WALL_TIMES.contains(type), Conversion.WALL_TIME);
      case TIMESTAMP ->
          stored.holdsInstants()
              ? Optional.of(Conversion.INSTANT)
              : onlyIf(WALL_TIMES.contains(type), Conversion.WALL_TIME);
    };
  }

  /**
   * Returns the offset that a zone has had since its clocks last changed. DuckDB's own zone rules
   * may differ from Java's, so it converts only the instants since then. For a zone whose clocks
   * still change, that is none.
   */
  static SteadyOffset steadyOffsetOf(ZoneId zone) {
    ZoneRules rules = zone.getRules();
    List<ZoneOffsetTransition> changes = rules.getTransitions();
    Instant since = changes.isEmpty() ? Instant.MIN : changes.get(changes.size() - 1).getInstant();
    return rules.getTransitionRules().isEmpty()
        ? new SteadyOffset(rules.getOffset(since).getTotalSeconds(), since.getEpochSecond())
        : new SteadyOffset(0, Instant.MAX.getEpochSecond());
  }

  private static Optional<Conversion> onlyIf(boolean isExact, Conversion conversion) {
    return isExact ? Optional.of(conversion) : Optional.empty();
  }
}
