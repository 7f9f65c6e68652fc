package dev.rollforward.warehouse.maxcompute;

import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The address of a MaxCompute project, and how long to wait for it.
 *
 * @param tunnelEndpoint null to ask the service for it
 * @param zone the zone in which a TIMESTAMP shows its wall time
 * @param timeout the longest that one statement may run
 * @param retryFor how long to retry a request that is throttled or has a transient failure
 */
public record MaxComputeProject(
    URI endpoint,
    @Nullable URI tunnelEndpoint,
    String name,
    ZoneId zone,
    Duration timeout,
    Duration retryFor) {}
