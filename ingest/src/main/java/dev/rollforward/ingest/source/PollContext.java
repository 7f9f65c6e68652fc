package dev.rollforward.ingest.source;

import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.changelog.IngestSession;
import java.time.Instant;

/**
 * What one poll of a source works with.
 *
 * @param acceptsGaps whether to go on past records that can no longer be read
 * @param fence runs after each saved position, and can stop the poll by throwing
 */
public record PollContext(
    IngestSession session,
    Positions positions,
    FilePositions filePositions,
    boolean acceptsGaps,
    Instant now,
    ProgressListener listener,
    Runnable fence) {}
