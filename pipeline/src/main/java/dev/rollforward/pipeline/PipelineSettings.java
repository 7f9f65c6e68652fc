package dev.rollforward.pipeline;

import dev.rollforward.ingest.datahub.TopicSettings;
import dev.rollforward.ingest.source.SourceSettings;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/**
 * The settings that the use cases need.
 *
 * @param grace how long after a day's end a source with no more changes is taken to be complete
 */
public record PipelineSettings(
    ZoneId timezone,
    List<TableSettings> tables,
    List<SourceSettings> sources,
    List<TopicSettings> destinations,
    Duration grace) {}
