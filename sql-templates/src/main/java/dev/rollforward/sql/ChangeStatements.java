package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import dev.rollforward.model.Day;
import dev.rollforward.model.StoredTable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that bring a log's changes into scratch tables, find those that were sent again
 * under new ids, and read the rest.
 */
public final class ChangeStatements {
  private static final int MINUTE_PREFIX = "2016-12-06 10:00".length();
  private static final int WHOLE_READTIME = "2016-12-06 10:00:00.000000".length();

  private final ScratchDrafts drafts;
  private final Scratch scratch;

  public ChangeStatements(Dialect dialect, Scratch scratch) {
    this(new ScratchDrafts(dialect, scratch));
  }

  private ChangeStatements(ScratchDrafts drafts) {
    this.drafts = drafts;
    this.scratch = drafts.scratch();
  }

  /**
   * Part of a log, and how to read it.
   *
   * @param wholeRows how to read a NULL where the log does not say what was sent
   */
  public record Selection(
      Collection<Day> partitions,
      CommitWindow window,
      List<CommitTime> positionResets,
      boolean wholeRows) {}

  /** For use once {@link #findRepeats} has run: these statements leave the resent changes out. */
  public ChangeStatements withoutResent() {
    return new ChangeStatements(drafts.withCopies());
  }

  /** For changes that hold a truncate, which what is built on these statements then starts from. */
  public ChangeStatements withTruncate() {
    return new ChangeStatements(drafts.withTruncate());
  }

  public Scratch scratch() {
    return scratch;
  }

  public Sql countRepeatedIds(Selection selection) {
    return reading("changes/count-repeated-ids", selection).render();
  }

  /** It is quicker where {@link #countRepeatedIds} found none. */
  public Sql changes(Selection selection, boolean idsRepeat) {
    return draftChanges(selection)
        .with("idsRepeat", idsRepeat)
        .creating(scratch.name("changes"))
        .render();
  }

  /** As {@link #changes}, as a bare query, which a warehouse can put a price on. */
  public Sql queryChanges(Selection selection) {
    return draftChanges(selection).render();
  }

  public Sql busyKeys() {
    return drafts.creating("changes", "busy").render();
  }

  public Sql copies() {
    return drafts.creating("changes", "copies").render();
  }

  public Sql countCopies(CommitTime since) {
    return drafts.of("changes/count-copies").with("since", since).render();
  }

  /** Needed only if {@link #countCopies} finds twins. */
  public List<Sql> findRepeats() {
    return Stream.of("impossible", "deliveries", "repeats")
        .map(step -> drafts.creating("changes", step).render())
        .toList();
  }

  public Sql doubtfulRepeats(CommitTime since) {
    return drafts.of("changes/doubtful").with("since", since).render();
  }

  /** As {@link LogStatements#minutes}, for the changes of a window. */
  public Sql minutes(CommitWindow window) {
    return commitTimes(window, MINUTE_PREFIX);
  }

  /** As {@link #minutes}, for each single commit time. */
  public Sql instants(CommitWindow window) {
    return commitTimes(window, WHOLE_READTIME);
  }

  /** The key and operation of the change with the highest, or lowest, id at one commit time. */
  public Sql changeAt(CommitTime time, boolean highest) {
    return drafts
        .of("changes/change-at")
        .with("time", time)
        .with("direction", highest ? "DESC" : "ASC")
        .render();
  }

  /** Counts by span: the place of the first of these rising times that a change lies before. */
  public Sql countOperations(List<CommitTime> ends) {
    return drafts.of("changes/count-operations").with("ends", ends).render();
  }

  ScratchDrafts drafts() {
    return drafts;
  }

  Templates.Draft draftChanges(Selection selection) {
    return reading("changes/changes", selection).with("idsRepeat", true);
  }

  private Templates.Draft reading(String template, Selection selection) {
    StoredTable log = scratch.table().log();
    return drafts
        .of(template)
        .with("log", log)
        .with("resets", selection.positionResets().stream().sorted().toList())
        .with("window", selection.window())
        .with("wholeRows", selection.wholeRows())
        .reading(log, selection.partitions());
  }

  private Sql commitTimes(CommitWindow window, int grain) {
    return drafts.of("changes/commit-times").with("window", window).with("grain", grain).render();
  }
}
