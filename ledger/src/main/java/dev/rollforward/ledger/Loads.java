package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LOADS;

import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ledger.generated.tables.records.LoadsRecord;
import dev.rollforward.merge.Load;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** What each load stored, and what the user said about it. */
public final class Loads {
  private final DSLContext sql;

  /**
   * What was recorded for one version of a load.
   *
   * @param until when its dump finished, if the user said so
   * @param isEmptyStart whether {@code merge --start-empty} made it
   * @param rows null if the ledger does not know the load
   * @param checks its comparison with a dump, if there was one
   */
  public record Recorded(
      String version,
      @Nullable Instant until,
      boolean isEmptyStart,
      @Nullable Long rows,
      List<Check> checks) {
    public Recorded(
        String version, @Nullable Instant until, boolean isEmptyStart, @Nullable Long rows) {
      this(version, until, isEmptyStart, rows, List.of());
    }
  }

  Loads(DSLContext sql) {
    this.sql = sql;
  }

  public void save(Lease lease, Load load, Loader.Loaded loaded) {
    save(lease, load, loaded, false);
  }

  /** Saves the empty load that {@code merge --start-empty} made. */
  public void saveEmptyStart(Lease lease, Day day, Loader.Loaded loaded) {
    save(lease, new Load(day, null), loaded, true);
  }

  private void save(Lease lease, Load load, Loader.Loaded loaded, boolean isEmptyStart) {
    Upsert.execute(
        sql,
        new LoadsRecord()
            .setTableName(lease.table())
            .setDs(load.day().toString())
            .setPartitionVersion(loaded.version())
            .setRowCount(loaded.rows())
            .setDumpFinished(Objects.toString(load.until(), null))
            .setEmptyStart(isEmptyStart)
            .setChecks("[]")
            .setRunId(lease.runId()));
  }

  /** It needs no lease, because it does nothing if the load has been replaced since. */
  public void saveComparison(String table, Day day, String version, Check check) {
    sql.update(LOADS)
        .set(LOADS.CHECKS, LedgerJson.write(List.of(check)).toString())
        .where(
            LOADS.TABLE_NAME.eq(table),
            LOADS.DS.eq(day.toString()),
            LOADS.PARTITION_VERSION.eq(version))
        .execute();
  }

  /** From now on, whatever load the warehouse has for that day counts as the right one. */
  public void forget(Lease lease, Day day) {
    sql.deleteFrom(LOADS)
        .where(LOADS.TABLE_NAME.eq(lease.table()), LOADS.DS.eq(day.toString()))
        .execute();
  }

  public Map<Day, Recorded> of(String table) {
    return sql.fetch(LOADS, LOADS.TABLE_NAME.eq(table))
        .intoMap(
            row -> Day.parse(row.getDs()),
            row ->
                new Recorded(
                    row.getPartitionVersion(),
                    row.getDumpFinished() == null ? null : Instant.parse(row.getDumpFinished()),
                    row.getEmptyStart(),
                    row.getRowCount(),
                    LedgerJson.checks(row.getChecks())));
  }
}
