package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;

/** The statements that build one day's snapshot, in the order in which they run. */
public final class MergeStatements {
  private final ScratchTemplates templates;

  private final Scratch scratch;

  public MergeStatements(ChangeStatements changes) {
    this.templates = changes.templates();
    this.scratch = changes.scratch();
  }

  public Sql sharedIds(CommitTime dayStart) {
    return templates.of("merge/shared-ids").with("dayStart", dayStart).render();
  }

  public Sql profile(CommitTime dayStart) {
    return templates.of("merge/profile").with("dayStart", dayStart).render();
  }

  public Sql firstAmbiguousUpdate() {
    return templates.of("merge/first-ambiguous-update").render();
  }

  public Sql events() {
    return creating("events");
  }

  /** Selects every key that the changes touch. A key can appear more than once. */
  public Sql touchedKeys() {
    return templates.of("merge/touched-keys").render();
  }

  public Sql foldWholeRows() {
    return templates.of("merge/fold-whole-rows").creating(scratch.name("folded")).render();
  }

  public Sql spans() {
    return creating("spans");
  }

  /**
   * Creates the links of one round. Round 0 has a link for each key change, and each later round
   * halves the chains.
   */
  public Sql links(int round) {
    Templates.Builder builder =
        round == 0
            ? templates.of("merge/links")
            : templates.of("merge/shorten-links").with("links", linksTable(round - 1));
    return builder.creating(linksTable(round)).render();
  }

  public Sql countLongLinks(int round) {
    return templates.of("merge/count-long-links").with("links", linksTable(round)).render();
  }

  public Sql rowEvents(int lastRound) {
    return templates.creating("merge", "row_events").with("links", linksTable(lastRound)).render();
  }

  public Sql foldPartialRows() {
    return templates.of("merge/fold-partial-rows").creating(scratch.name("folded")).render();
  }

  public Sql applyWholeRows(Partition previous, Day day) {
    return apply("merge/apply-whole-rows", day).reading("previous", previous).render();
  }

  public Sql applyPartialRows(Partition previous, Day day) {
    return apply("merge/apply-partial-rows", day).reading("previous", previous).render();
  }

  public Sql applyAfterTruncate(Day day) {
    return apply("merge/apply-after-truncate", day).render();
  }

  private Templates.Builder apply(String template, Day day) {
    return templates.of(template).with("target", scratch.table().result().on(day));
  }

  private Sql creating(String step) {
    return templates.creating("merge", step).render();
  }

  private String linksTable(int round) {
    return scratch.name("links_" + round);
  }
}
