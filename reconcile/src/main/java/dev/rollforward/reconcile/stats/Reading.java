package dev.rollforward.reconcile.stats;

import dev.rollforward.model.Fingerprint;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * One route's counters at one moment. The times stay as they were printed, so that a corrected
 * {@code stats.timezone} also holds for old captures.
 *
 * @param inUtc whether the times are in UTC, and not in the host's zone
 * @param sections one or more
 */
record Reading(Route route, LocalDateTime takenAt, boolean inUtc, List<Section> sections) {
  ZoneId zone(ZoneId hostZone) {
    return inUtc ? ZoneOffset.UTC : hostZone;
  }

  /** The section that includes all the others. */
  Section widest() {
    return Collections.min(
        sections,
        Comparator.comparing(
                (Section section) -> Objects.requireNonNullElse(section.since(), LocalDateTime.MIN))
            .thenComparing(Section::kind));
  }

  /** The same for a capture that is given again, even with corrected numbers. */
  String identity() {
    return Fingerprint.of(
        List.of(
            route.role(),
            route.process(),
            route.trail(),
            route.source(),
            route.target(),
            route.repeat(),
            takenAt,
            sections.stream().map(Section::kind).toList()));
  }
}
