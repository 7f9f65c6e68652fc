package dev.rollforward.sql;

import dev.rollforward.model.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rendered statement.
 *
 * @param template the name of its template, for messages
 * @param reads the stored partitions that it reads
 * @param creates the scratch table that it creates, if any
 * @param writtenQuery the SELECT inside it, if it overwrites a MaxCompute partition
 */
public record Sql(
    String template,
    String text,
    List<Partition> reads,
    @Nullable String creates,
    @Nullable String writtenQuery) {}
