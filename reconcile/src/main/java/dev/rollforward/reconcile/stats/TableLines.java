package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;

import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.Section;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines under one {@code Extracting from} or {@code Replicating from} heading. */
final class TableLines {
  private final Mapping mapping;
  private final LocalDateTime takenAt;
  private final String place;
  private final Capture capture;
  private final List<SectionLines> sections = new ArrayList<>();
  private Section.@Nullable Kind lastKind;

  TableLines(Mapping mapping, LocalDateTime takenAt, String place, Capture capture) {
    this.mapping = mapping;
    this.takenAt = takenAt;
    this.place = place;
    this.capture = capture;
  }

  /**
   * Returns false if the section is out of order. It then belongs to a table whose heading is lost.
   */
  boolean startSection(Section.Kind kind, LocalDateTime since) {
    if (lastKind != null && kind.compareTo(lastKind) <= 0) {
      return false;
    }
    lastKind = kind;
    sections.add(new SectionLines(kind, since));
    return true;
  }

  /** Returns false if no section has started. */
  boolean add(String line) {
    if (sections.isEmpty()) {
      return false;
    }
    sections.get(sections.size() - 1).add(line);
    return true;
  }

  void finish() {
    List<Section> complete = sections.stream().flatMap(lines -> lines.complete().stream()).toList();
    if (complete.stream()
        .anyMatch(one -> startsTooLate(one) || complete.stream().anyMatch(one::contradicts))) {
      addProblem("contradict each other or their times");
      return;
    }
    if (complete.isEmpty() || complete.size() < sections.size()) {
      addProblem("are cut short or do not add up");
    }
    if (!complete.isEmpty()) {
      capture.add(new Reading(mapping, takenAt, false, complete));
    }
  }

  private boolean startsTooLate(Section section) {
    return requireNonNull(section.since()).isAfter(takenAt);
  }

  private void addProblem(String problem) {
    String subject = mapping.source().lastPart();
    capture.add(
        new Capture.Problem(
            takenAt,
            mapping.process(),
            // A renamed table is looked up under either name.
            subject.equals(mapping.target().lastPart()) ? subject : "",
            "%s: the counters of %s %s".formatted(place, mapping.source(), problem)));
  }
}
