package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.DS;
import static dev.rollforward.ledger.Schema.DUMP_FINISHED;
import static dev.rollforward.ledger.Schema.EMPTY_START;
import static dev.rollforward.ledger.Schema.LOADS;
import static dev.rollforward.ledger.Schema.PARTITION_VERSION;
import static dev.rollforward.ledger.Schema.ROWS;
import static dev.rollforward.ledger.Schema.RUN_ID;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.merge.Load;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** What the user said about each load. Which loads exist is the warehouse's to say. */
public final class Loads {
  private final DSLContext sql;

  /**
   * What was recorded for one version of a load.
   *
   * @param until when its dump finished, if the user said so
   * @param isEmptyStart whether {@code merge --start-empty} made it
   */
  public record Recorded(String version, @Nullable Instant until, boolean isEmptyStart) {}

  Loads(DSLContext sql) {
    this.sql = sql;
  }

  public void save(Lease lease, Load load, Loader.Loaded loaded) {
    save(lease, load, loaded, false);
  }

  /** For a load that no user vouched for. */
  public void saveEmptyStart(Lease lease, Day day, Loader.Loaded loaded) {
    save(lease, new Load(day, null), loaded, true);
  }

  private void save(Lease lease, Load load, Loader.Loaded loaded, boolean isEmptyStart) {
    sql.insertInto(
            LOADS, TABLE_NAME, DS, PARTITION_VERSION, ROWS, DUMP_FINISHED, EMPTY_START, RUN_ID)
        .values(
            lease.table(),
            load.day().toString(),
            loaded.version(),
            loaded.rows(),
            Objects.toString(load.until(), null),
            isEmptyStart,
            lease.runId())
        .onConflict(TABLE_NAME, DS)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  public Map<Day, Recorded> of(String table) {
    return sql.select(DS, PARTITION_VERSION, DUMP_FINISHED, EMPTY_START)
        .from(LOADS)
        .where(TABLE_NAME.eq(table))
        .fetchMap(
            row -> Day.parse(row.value1()),
            row ->
                new Recorded(
                    row.value2(),
                    row.value3() == null ? null : Instant.parse(row.value3()),
                    row.value4()));
  }
}
