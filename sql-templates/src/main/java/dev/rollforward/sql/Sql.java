package dev.rollforward.sql;

import dev.rollforward.model.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rendered statement.
 *
 * @param template the file that it came from, for messages
 * @param reads the stored partitions that it reads
 * @param creates the scratch table that it creates, if any
 * @param writtenQuery the query whose rows it writes to a MaxCompute partition, if it does
 */
public record Sql(
    String template,
    String text,
    List<Partition> reads,
    @Nullable String creates,
    @Nullable String writtenQuery) {}
