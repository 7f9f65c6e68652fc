package dev.rollforward.ingest.source;

import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.changes.IngestSession;
import dev.rollforward.ingest.folder.FilePositions;
import java.time.Instant;

/**
 * What one drain of a source works with.
 *
 * @param acceptsGaps whether to go on past records that can no longer be read
 * @param fence runs after each saved position, and ends the drain by throwing
 */
public record PollContext(
    IngestSession intake,
    Positions positions,
    FilePositions filePositions,
    boolean acceptsGaps,
    Instant now,
    Sleeper sleeper,
    ProgressListener listener,
    Runnable fence) {}
