package dev.rollforward.sql;

import dev.rollforward.model.Adoption;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Renders each statement that runs on a warehouse. */
final class EveryStatement {
  private static final Day DAY = Day.parse("20161206");

  private EveryStatement() {}

  static List<Sql> of(Dialect dialect, Table table, List<CommitTime> resets, boolean wholeRows) {
    ZoneId zone = ZoneId.of("Asia/Shanghai");
    CommitWindow window = new BusinessCalendar(zone, zone).window(DAY, DAY);
    Scratch scratch = new Scratch(table, "run");
    Partition previous = table.base().on(DAY.previous());
    Partition target = table.result().on(DAY);
    SnapshotStatements snapshot = new SnapshotStatements(dialect, scratch);
    LogStatements log = new LogStatements(dialect, table, resets);
    ChangeStatements changes = new ChangeStatements(dialect, scratch);
    ChangeStatements.Selection selection =
        new ChangeStatements.Selection(List.of(DAY), window, resets, wholeRows);
    ChangeStatements truncated = changes.withoutResent().withTruncate();
    List<Sql> findRepeats = changes.findRepeats();
    MergeStatements merge = new MergeStatements(changes);
    BalanceStatements balance = new BalanceStatements(changes);
    ContinuityStatements continuity = new ContinuityStatements(changes, window.start(), true);
    List<Sql> findBreaks = continuity.findBreaks(previous, window.start());
    SourceRowsStatements sourceRows = new SourceRowsStatements(dialect, scratch);
    HistoryStatements history = new HistoryStatements(changes.withoutResent());
    return List.of(
        snapshot.createStaging(),
        snapshot.repeatedKeys(),
        snapshot.publishLoad(DAY.previous()),
        log.minutes(DAY),
        changes.countRepeatedIds(selection),
        changes.changes(selection, true),
        changes.changes(selection, false),
        changes.multiChangeKeys(),
        changes.duplicateCandidates(),
        changes.countDuplicateCandidates(window.start()),
        findRepeats.get(0),
        findRepeats.get(1),
        findRepeats.get(2),
        changes.suspectedDuplicates(window.start()),
        changes.minutes(window),
        changes.changeAt(window.start(), true),
        changes.countOperations(List.of(window.end())),
        new MergeStatements(changes.withoutResent()).events(),
        merge.profile(window.start()),
        merge.firstAmbiguousUpdate(),
        merge.events(),
        new MergeStatements(truncated).events(),
        merge.touchedKeys(),
        merge.foldWholeRows(),
        merge.applyWholeRows(previous, DAY),
        merge.spans(),
        merge.links(0),
        merge.countLongLinks(0),
        merge.links(1),
        merge.rowEvents(1),
        merge.foldPartialRows(),
        merge.applyPartialRows(previous, DAY),
        merge.applyAfterTruncate(DAY),
        snapshot.countRows(previous),
        balance.netChange(),
        balance.countKeys(target),
        balance.repeatedKeys(target),
        balance.existenceViolations(previous, window.start()),
        new BalanceStatements(truncated).existenceViolations(null, null),
        balance.overlapAllowance(),
        balance.sampleExistenceViolations(),
        balance.unknownColumns(window.start()),
        merge.sharedIds(window.start()),
        findBreaks.get(0),
        findBreaks.get(1),
        new ContinuityStatements(changes, window.start(), false).findBreaks(previous, null).get(1),
        new ContinuityStatements(truncated, window.start(), false).findBreaks(null, null).get(0),
        new ContinuityStatements(truncated, window.start(), true).findBreaks(null, null).get(0),
        new ContinuityStatements(truncated, window.start(), true).totals(),
        continuity.totals(),
        continuity.samples(),
        sourceRows.differences(target),
        sourceRows.totals(),
        sourceRows.samples(),
        history.changesOfKey(selection),
        history.newest(100),
        history.rowIn(target),
        snapshot.firstRow(target),
        snapshot.export(target));
  }

  /** Returns the statements of {@link #of}, and the statements that only MaxCompute runs. */
  static List<Sql> onMaxCompute(Table table, List<CommitTime> resets, boolean wholeRows) {
    List<Sql> statements = new ArrayList<>(of(Dialect.MAXCOMPUTE, table, resets, wholeRows));
    statements.add(CatalogStatements.createTable(table.log(), "It's ours."));
    statements.add(CatalogStatements.dropPartition(table.log().on(DAY)));
    statements.add(CatalogStatements.addColumns(table.log(), table.columns()));
    statements.add(CatalogStatements.widenColumn(table.base(), table.columns().get(0)));
    statements.add(
        CatalogStatements.inOrder(
            CatalogStatements.copy(table.base().on(DAY.previous()), table.result().on(DAY)),
            table.result().on(DAY),
            List.of("b", "a")));
    statements.add(
        new LogStatements(Dialect.MAXCOMPUTE, adoptingDts(table), resets).unreadable(DAY));
    statements.add(CatalogStatements.addPartition(table.log().on(DAY)));
    statements.add(CatalogStatements.copy(table.base().on(DAY.previous()), table.result().on(DAY)));
    statements.add(CatalogStatements.dropTable("orders_tmp_run_changes"));
    statements.add(CatalogStatements.doNothing());
    statements.add(new LogStatements(Dialect.MAXCOMPUTE, adopting(table), resets).unreadable(DAY));
    return statements;
  }

  /** Returns the same table with an adopted base and an adopted log. */
  static Table adopting(Table table) {
    SortedMap<String, String> base = new TreeMap<>();
    SortedMap<String, String> log =
        new TreeMap<>(Map.of("record_id", "cid", "optype", "ctype", "readtime", "ctime"));
    for (Column column : table.columns()) {
      base.put(column.foldedName(), column.name());
      log.put(column.foldedName() + "_after", column.name());
    }
    return new Table(
        table.name(),
        table.columns(),
        table.key(),
        new Adoption("full_copy", List.of(), DAY.previous(), base, null, false),
        new Adoption("ogg_changes", List.of("pt"), null, log, null, false));
  }

  private static Table adoptingDts(Table table) {
    SortedMap<String, String> log =
        new TreeMap<>(
            Map.of(
                "record_id", "record_id", "optype", "operation_flag", "readtime", "utc_timestamp"));
    table
        .columns()
        .forEach(
            column ->
                List.of("_before", "_after")
                    .forEach(image -> log.put(column.foldedName() + image, column.name())));
    return new Table(
        table.name(),
        table.columns(),
        table.key(),
        null,
        new Adoption("dts_log", List.of("y", "m", "d"), null, log, null, true));
  }

  /** Builds a table from {@code "name type"} pairs. Its first columns are the key. */
  static Table table(int keyColumns, String... columns) {
    List<Column> parsed =
        Stream.of(columns)
            .map(column -> column.split(" ", 2))
            .map(parts -> new Column(parts[0], ColumnType.parse(parts[1])))
            .toList();
    return new Table("orders", parsed, parsed.subList(0, keyColumns));
  }
}
