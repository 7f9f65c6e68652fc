package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of the continuity check. They read the scratch tables that a merge left. */
public final class ContinuityStatements {
  private final ScratchTemplates templates;
  private final CommitTime dayStart;
  private final boolean partial;

  /**
   * {@code partial} says whether the merge folded partial rows, which leaves other scratch tables.
   */
  public ContinuityStatements(ChangeStatements changes, CommitTime dayStart, boolean partial) {
    this.templates = changes.templates();
    this.dayStart = dayStart;
    this.partial = partial;
  }

  /**
   * Creates the table of breaks, which are the changes that do not fit their rows.
   *
   * @param previous the snapshot that the changes were applied to; null after a truncate
   * @param overlapEnd the last commit time that the load may already hold; null if there is no
   *     overlap
   */
  public List<Sql> findBreaks(@Nullable Partition previous, @Nullable CommitTime overlapEnd) {
    Sql breaks =
        templates
            .of(partial ? "continuity/breaks-partial-rows" : "continuity/breaks-whole-rows")
            .creating(templates.scratch().name("breaks"))
            .with("dayStart", dayStart)
            .with("overlapEnd", ScratchTemplates.upTo(overlapEnd))
            .render();
    return previous == null
        ? List.of(breaks)
        : List.of(
            templates
                .creating("continuity", "previous_row")
                .with("partial", partial)
                .reading("previous", previous)
                .render(),
            breaks);
  }

  /** The result starts with the number of mismatches in each non-key column. */
  public Sql totals() {
    return templates.of("continuity/totals").with("dayStart", dayStart).render();
  }

  /**
   * Each row starts with the key, then the before image and the previous value of each other
   * column.
   */
  public Sql samples() {
    return templates.of("continuity/samples").render();
  }
}
