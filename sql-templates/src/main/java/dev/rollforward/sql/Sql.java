package dev.rollforward.sql;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One rendered statement, or a script of several that run as one job.
 *
 * @param template the name of its template, for messages
 * @param reads the stored partitions that it reads
 * @param creates the scratch tables that it creates
 * @param inColumnOrder renders it again for a target whose columns are stored in another order;
 *     null if it writes no partition
 */
public record Sql(
    String template,
    String text,
    List<Partition> reads,
    List<String> creates,
    boolean isScript,
    @Nullable Function<List<Column>, Sql> inColumnOrder) {

  /** A single statement that writes no partition. */
  public Sql(String template, String text, List<Partition> reads, List<String> creates) {
    this(template, text, reads, creates, false, null);
  }

  /**
   * Joins MaxCompute statements into one job. None can read what another writes, and a CREATE TABLE
   * AS must come last. The script is named after its last statement.
   */
  static Sql script(List<Sql> statements) {
    return new Sql(
        statements.get(statements.size() - 1).template(),
        statements.stream().map(Sql::text).collect(joining("\n")),
        statements.stream().flatMap(statement -> statement.reads().stream()).toList(),
        statements.stream().flatMap(statement -> statement.creates().stream()).toList(),
        statements.size() > 1,
        null);
  }
}
