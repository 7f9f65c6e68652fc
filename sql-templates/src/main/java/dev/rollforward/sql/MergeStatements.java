package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;

/** The statements that build one day's snapshot, in the order in which they run. */
public final class MergeStatements {
  private final ScratchDrafts drafts;
  private final Table table;
  private final Scratch scratch;

  public MergeStatements(ChangeStatements changes) {
    this.drafts = changes.drafts();
    this.scratch = changes.scratch();
    this.table = scratch.table();
  }

  public Sql sharedIds(CommitTime dayStart) {
    return drafts.of("merge/shared-ids").with("dayStart", dayStart).render();
  }

  public Sql profile(CommitTime dayStart) {
    return drafts.of("merge/profile").with("dayStart", dayStart).render();
  }

  public Sql firstAmbiguousUpdate() {
    return drafts.of("merge/first-ambiguous-update").render();
  }

  public Sql events() {
    return creating("events");
  }

  /** Every key that the changes touch, some of them more than once. */
  public Sql touchedKeys() {
    return drafts.of("merge/touched-keys").render();
  }

  public Sql foldWholeRows() {
    return drafts.of("merge/fold-whole-rows").creating(scratch.name("folded")).render();
  }

  public Sql spans() {
    return creating("spans");
  }

  /** The links after a number of rounds of shortening; round 0 is the key changes themselves. */
  public Sql links(int round) {
    Templates.Draft draft =
        round == 0
            ? drafts.of("merge/links")
            : drafts.of("merge/shorten-links").with("links", linksTable(round - 1));
    return draft.creating(linksTable(round)).render();
  }

  public Sql countLongLinks(int round) {
    return drafts.of("merge/count-long-links").with("links", linksTable(round)).render();
  }

  public Sql rowEvents(int lastRound) {
    return drafts
        .of("merge/row-events")
        .with("links", linksTable(lastRound))
        .creating(scratch.name("row_events"))
        .render();
  }

  public Sql foldPartialRows() {
    return drafts.of("merge/fold-partial-rows").creating(scratch.name("folded")).render();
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

  private Templates.Draft apply(String template, Day day) {
    return drafts.of(template).with("target", table.result().on(day));
  }

  private Sql creating(String step) {
    return drafts.creating("merge", step).render();
  }

  private String linksTable(int round) {
    return scratch.name("links_" + round);
  }
}
