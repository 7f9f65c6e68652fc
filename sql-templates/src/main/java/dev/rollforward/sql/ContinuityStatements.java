package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of the continuity check. They read the scratch tables that a merge left. */
public final class ContinuityStatements {
  private final ScratchDrafts drafts;
  private final CommitTime dayStart;
  private final boolean partial;

  /** It matters whether the merge folded partial rows, since only then does it follow them. */
  public ContinuityStatements(ChangeStatements changes, CommitTime dayStart, boolean partial) {
    this.drafts = changes.drafts();
    this.dayStart = dayStart;
    this.partial = partial;
  }

  /**
   * Makes the table of the events that do not fit.
   *
   * @param previous the snapshot that the changes were applied to; none after a truncate
   * @param overlapEnd the last commit time that the load may already hold, if any
   */
  public List<Sql> findBreaks(@Nullable Partition previous, @Nullable CommitTime overlapEnd) {
    Sql breaks =
        drafts
            .of(partial ? "continuity/breaks-partial-rows" : "continuity/breaks-whole-rows")
            .creating(drafts.scratch().name("breaks"))
            .with("dayStart", dayStart)
            .with("overlapEnd", ScratchDrafts.upTo(overlapEnd))
            .render();
    return previous == null
        ? List.of(breaks)
        : List.of(
            drafts
                .creating("continuity", "stood")
                .with("partial", partial)
                .reading("previous", previous)
                .render(),
            breaks);
  }

  /** Starts with the number of mismatches of each column outside the key. */
  public Sql totals() {
    return drafts.of("continuity/totals").with("dayStart", dayStart).render();
  }

  /** Starts with the key, then each other column as the change states it and as it stood. */
  public Sql samples() {
    return drafts.of("continuity/samples").render();
  }
}
