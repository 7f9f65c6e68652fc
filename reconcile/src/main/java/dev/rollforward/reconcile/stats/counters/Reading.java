package dev.rollforward.reconcile.stats.counters;

import dev.rollforward.model.Fingerprint;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * One mapping's counters in one capture. The times stay as they were printed, so a fix to {@code
 * stats.timezone} also applies to old captures.
 *
 * @param inUtc whether the times are in UTC, and not in the host's zone
 * @param sections one or more
 */
public record Reading(
    Mapping mapping, LocalDateTime takenAt, boolean inUtc, List<Section> sections) {
  public ZoneId zone(ZoneId hostZone) {
    return inUtc ? ZoneOffset.UTC : hostZone;
  }

  public Instant instant(ZoneId hostZone) {
    return takenAt.atZone(zone(hostZone)).toInstant();
  }

  /** The section that started first, usually Total. It includes all the others. */
  public Section widest() {
    return Collections.min(
        sections,
        Comparator.comparing(
                (Section section) -> Objects.requireNonNullElse(section.since(), LocalDateTime.MIN))
            .thenComparing(Section::kind));
  }

  /** This is stored. It is the same when a capture is given again, even with other numbers. */
  public String identity() {
    return Fingerprint.of(
        List.of(
            mapping.processType().inFingerprints,
            mapping.process(),
            mapping.trail(),
            mapping.source().text(),
            mapping.target().text(),
            mapping.repeat(),
            takenAt,
            sections.stream().map(section -> section.kind().stored).toList()));
  }
}
