package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines under one {@code Extracting from} or {@code Replicating from} heading. */
final class TableLines {
  private final Route route;
  private final LocalDateTime takenAt;
  private final String place;
  private final Capture capture;
  private final List<SectionLines> sections = new ArrayList<>();
  private Section.@Nullable Kind lastKind;

  TableLines(Route route, LocalDateTime takenAt, String place, Capture capture) {
    this.route = route;
    this.takenAt = takenAt;
    this.place = place;
    this.capture = capture;
  }

  /** False if the section is out of order, and so belongs to a table that has lost its heading. */
  boolean startSection(Section.Kind kind, LocalDateTime since) {
    if (lastKind != null && kind.compareTo(lastKind) <= 0) {
      return false;
    }
    lastKind = kind;
    sections.add(new SectionLines(kind, since));
    return true;
  }

  /** False if there is no section for it. */
  boolean add(String line) {
    if (sections.isEmpty()) {
      return false;
    }
    sections.get(sections.size() - 1).add(line);
    return true;
  }

  void finish() {
    List<Section> whole = sections.stream().flatMap(lines -> lines.whole().stream()).toList();
    if (whole.stream()
        .anyMatch(one -> startsTooLate(one) || whole.stream().anyMatch(one::contradicts))) {
      flaw("contradict each other or their times");
      return;
    }
    if (whole.isEmpty() || whole.size() < sections.size()) {
      flaw("are cut short or do not add up");
    }
    if (!whole.isEmpty()) {
      capture.add(new Reading(route, takenAt, false, whole));
    }
  }

  private boolean startsTooLate(Section section) {
    return requireNonNull(section.since()).isAfter(takenAt);
  }

  private void flaw(String problem) {
    String subject = route.source().lastPart();
    capture.add(
        new Capture.Flaw(
            takenAt,
            route.process(),
            // A renamed table is looked up under either name.
            subject.equals(route.target().lastPart()) ? subject : "",
            "%s: the counters of %s %s".formatted(place, route.source(), problem)));
  }
}
