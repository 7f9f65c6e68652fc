package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What keeps verdicts true on MaxCompute, which shows no files. */
class MaxComputeTrustIT extends MaxComputeFixture {
  private static final String REWRITE =
      "INSERT OVERWRITE TABLE orders_%1$s PARTITION (ds = '%2$s') SELECT oid, num, note FROM"
          + " orders_%1$s WHERE ds = '%2$s' AND oid <= %3$s";

  @Test
  void aPartitionIsJudgedByItsRowCountAndNotByItsTime() throws Exception {
    ok("load orders base.csv --ds 20161205");
    ok("merge --through 20161207");
    sql(REWRITE.formatted("base", "20161205", 2));
    sql(REWRITE.formatted("result", "20161206", 2));
    ok("backfill orders --from 20161206 --through 20161206");
    assertThat(status().path("stale_days")).isEmpty();
    ok("check --data");

    sql(REWRITE.formatted("base", "20161205", 1));

    assertThat(exits(1, "check --data").out()).contains("orders_base/ds=20161205 is damaged");
    exits(1, "backfill orders --from 20161206");
    assertThat(rows("20161206")).hasSize(2);
  }

  @Test
  void whatRetentionDroppedOutlivesTheLedger() throws Exception {
    settings(SETTINGS + "retention: {snapshots: 1d, logs: 1d}");
    ok("load orders base.csv --ds 20161205");
    String old = update(1, "06 10:00", "'OID':1,'NUM':2");
    ingestChanges(old, update(2, "07 10:00", "'OID':2,'NUM':8"));
    ok("merge --through 20161208");
    assertThat(ok("archive").out()).contains("the logs of 20161206 to 20161207");
    Harm.loseLedger(folder.resolve("data"));
    ingestChanges(old);

    run("merge --through 20161208");

    assertThat(rows("20161208")).containsExactlyInAnyOrder("1,2,first", "2,8,second");
  }

  @Test
  void aDoubtFollowsItsRow() throws Exception {
    ok("load orders base.csv --ds 20161205");
    ingestChanges(
        changeOn("U", 1, "06", "'OID':1,'NOTE':'paid'", "'OID':1,'NUM':2"),
        changeOn("U", 2, "07", "'OID':1", "'OID':5"),
        changeOn("D", 3, "08", "'OID':5", ""));

    assertThat(exits(3, "merge --through 20161208").out())
        .contains("oid=5: in doubt since 20161206")
        .containsPattern("20161208 .* pass");
  }
}
