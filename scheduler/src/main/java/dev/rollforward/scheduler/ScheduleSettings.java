package dev.rollforward.scheduler;

import java.time.Duration;

/**
 * The {@code schedule} section.
 *
 * @param isStated whether the file has the section, and so expects a service to run
 * @param grace how long after a day's end a source that has nothing more may be believed
 * @param deadline how long after its cron time a day may be missing before ops are told
 * @param poll between two reads of a source
 * @param tick between two looks for days that are due
 */
public record ScheduleSettings(
    boolean isStated,
    String cron,
    Duration grace,
    Duration deadline,
    Duration poll,
    Duration tick,
    int parallelTables) {}
