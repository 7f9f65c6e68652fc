package dev.rollforward.scheduler;

import java.time.Duration;
import java.time.ZoneId;

/**
 * The settings of the service.
 *
 * @param isStated whether the file has a {@code schedule} section, and so expects a service to run
 * @param deadline how long after its cron time a day may be missing before ops are told
 * @param poll the pause between two polls of a source
 * @param tick the pause between two looks for missing or stale days
 */
public record ScheduleSettings(
    boolean isStated,
    String cron,
    ZoneId timezone,
    Duration deadline,
    Duration poll,
    Duration tick,
    int parallelTables) {}
