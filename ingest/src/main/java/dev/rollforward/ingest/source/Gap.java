package dev.rollforward.ingest.source;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Records of a source that can no longer be read.
 *
 * @param origin the shard or partition, as a reject stores it
 * @param part the shard or partition, as a message names it; empty for a whole topic
 * @param first the first offset or sequence that is lost
 */
public record Gap(String origin, String part, long first, String reason) {
  /** Tells the operator why a poll stopped, and how to go on. */
  public static String explain(List<Gap> gaps, String gapName) {
    return "it has a gap.\n  %s\nNothing after the gap was read. Ingest the missing changes from files, or load a dump that holds them. Then go on with: rollforward ingest --accept-gap %s"
        .formatted(gaps.stream().map(Gap::toString).collect(joining("\n  ")), gapName);
  }

  @Override
  public String toString() {
    return part.isEmpty() ? reason : part + ": " + reason;
  }
}
