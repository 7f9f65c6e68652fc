package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import dev.rollforward.model.Day;
import dev.rollforward.model.StoredTable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements that copy a log's changes into scratch tables, find the changes that were resent
 * under new ids, and query the remaining changes.
 */
public final class ChangeStatements {
  private static final int MINUTE_PREFIX = "2016-12-06 10:00".length();
  private static final int WHOLE_READTIME = "2016-12-06 10:00:00.000000".length();

  private final ScratchTemplates templates;

  public ChangeStatements(Dialect dialect, Scratch scratch) {
    this(new ScratchTemplates(dialect, scratch));
  }

  private ChangeStatements(ScratchTemplates templates) {
    this.templates = templates;
  }

  /**
   * The part of a log to read.
   *
   * @param wholeRows whether a NULL in an update means NULL, if the log does not say what was sent
   */
  public record Selection(
      Collection<Day> partitions,
      CommitWindow window,
      List<CommitTime> positionResets,
      boolean wholeRows) {}

  /** Returns statements that leave out resent changes. {@link #findRepeats} must have run. */
  public ChangeStatements withoutResent() {
    return new ChangeStatements(templates.withRepeats());
  }

  /** Returns statements that ignore every change up to the last truncate. */
  public ChangeStatements withTruncate() {
    return new ChangeStatements(templates.withTruncate());
  }

  public Scratch scratch() {
    return templates.scratch();
  }

  public Sql countRepeatedIds(Selection selection) {
    return reading("changes/count-repeated-ids", selection).render();
  }

  /** The statement is faster if {@link #countRepeatedIds} found no repeated id. */
  public Sql changes(Selection selection, boolean idsRepeat) {
    return changesTemplate(selection)
        .with("idsRepeat", idsRepeat)
        .creating(scratch().name("changes"))
        .render();
  }

  /** The query of {@link #changes} without its CREATE TABLE, so that its cost can be estimated. */
  public Sql queryChanges(Selection selection) {
    return changesTemplate(selection).render();
  }

  public Sql multiChangeKeys() {
    return templates.creating("changes", "multi_change_keys").render();
  }

  public Sql duplicateCandidates() {
    return templates.creating("changes", "duplicate_candidates").render();
  }

  public Sql countDuplicateCandidates(CommitTime since) {
    return templates.of("changes/count-duplicate-candidates").with("since", since).render();
  }

  /** These statements are needed only if {@link #countDuplicateCandidates} finds any. */
  public List<Sql> findRepeats() {
    return Stream.of("impossible", "deliveries", "repeats")
        .map(step -> templates.creating("changes", step).render())
        .toList();
  }

  public Sql suspectedDuplicates(CommitTime since) {
    return templates.of("changes/suspected-duplicates").with("since", since).render();
  }

  /** Like {@link LogStatements#minutes}, but for the changes in a window. */
  public Sql minutes(CommitWindow window) {
    return commitTimes(window, MINUTE_PREFIX);
  }

  /** Like {@link #minutes}, but with one row for each commit time. */
  public Sql instants(CommitWindow window) {
    return commitTimes(window, WHOLE_READTIME);
  }

  /** Selects the change with the highest, or the lowest, id at one commit time. */
  public Sql changeAt(CommitTime time, boolean highest) {
    return templates
        .of("changes/change-at")
        .with("time", time)
        .with("direction", highest ? "DESC" : "ASC")
        .render();
  }

  /** Counts the changes in each interval. Interval 0 ends at the first of the ascending times. */
  public Sql countOperations(List<CommitTime> ends) {
    return templates.of("changes/count-operations").with("ends", ends).render();
  }

  ScratchTemplates templates() {
    return templates;
  }

  Templates.Builder changesTemplate(Selection selection) {
    return reading("changes/changes", selection).with("idsRepeat", true);
  }

  private Templates.Builder reading(String template, Selection selection) {
    StoredTable log = scratch().table().log();
    return templates
        .of(template)
        .with("log", log)
        .with("resets", selection.positionResets().stream().sorted().toList())
        .with("window", selection.window())
        .with("wholeRows", selection.wholeRows())
        .reading(log, selection.partitions());
  }

  private Sql commitTimes(CommitWindow window, int grain) {
    return templates
        .of("changes/commit-times")
        .with("window", window)
        .with("grain", grain)
        .render();
  }
}
