package dev.rollforward.merge;

import static dev.rollforward.merge.Orders.SEVENTH;
import static dev.rollforward.merge.Orders.SIXTH;
import static dev.rollforward.merge.Orders.delete;
import static dev.rollforward.merge.Orders.insert;
import static dev.rollforward.merge.Orders.order;
import static dev.rollforward.merge.Orders.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.merge.check.Continuity;
import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.merge.history.RowChange;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Continuity and repeats under new ids, case by case. Every warehouse runs all of it. */
abstract class ContinuityContract {
  private TableUnderTest orders;

  abstract Warehouse warehouse();

  @BeforeEach
  void loadTwoOrders() {
    orders = new TableUnderTest(warehouse(), Orders.COLUMNS, 1);
    orders.base(order(1, 2, 1), order(2, 5, 7));
  }

  @Test
  void eachKindOfBreakIsCountedAndNamed() {
    orders.log(
        update(1, "oid=1", "oid=9 num=3"),
        update(2, "oid=9 pid=null num=3", "num=4"),
        delete(3, "oid=808"),
        insert(4, "oid=2"));
    orders.merge();

    assertThat(continuity().summary())
        .isEqualTo(
            "before images that differ from the row: 1 (pid in 1); updates and deletes without a"
                + " row: 1; inserts and key changes onto a live key: 1");
    assertThat(continuity().samples())
        .map(sample -> sample.toString().replace(" at 2016-12-06 10:00:00.000000", ""))
        .containsExactly(
            "oid=9: update whose before image differs from the row (id 00002); pid: expected NULL,"
                + " found '2'",
            "oid=808: delete of a missing row (id 00003)",
            "oid=2: insert onto a live row (id 00004)");
  }

  @Test
  void aNullInATuplesBeforeImageIsNotCompared() {
    orders.updates(NullMeaning.WHOLE_ROW);
    orders.log(
        update(1, "oid=1 num=1", "oid=1 pid=2 num=2").asTuple(), delete(2, "oid=2").asTuple());
    orders.merge();

    assertThat(continuity().summary()).endsWith(": 2, of which 1 had a before image to compare");
  }

  @Test
  void duringTheDumpChangesAreComparedOnlyWithEarlierChanges() {
    orders.dumpFinished("2016-12-06 10:30:00");
    orders.log(
        update(1, "oid=1 pid=0 num=0", "num=50"),
        update(2, "oid=1 pid=0 num=50", "pid=2 num=1"),
        insert(3, "oid=2 pid=5 num=7"),
        delete(4, "oid=7 num=1"));
    orders.merge();
    assertThat(continuity().status()).isEqualTo(CheckStatus.PASS);

    orders.log(update(5, "oid=2 num=8", "num=9"));
    orders.merge();
    assertThat(continuity().samples()).map(sample -> sample.key().get("oid")).containsExactly("2");
  }

  @Test
  void theOnlyTransactionBeforeARestartIsRecognisedWhenItComesAgain() {
    List<LoggedChange> transaction =
        List.of(update(1, "oid=2", "num=8"), update(2, "oid=1", "oid=9"), insert(3, "oid=1"));
    orders.log(transaction);
    orders.log(transaction.stream().map(change -> change.withId("9" + change.id())).toList());

    assertThat(orders.merge())
        .containsExactlyInAnyOrder(order(1, null, null), order(2, 5, 8), order(9, 2, 1));
    assertThat(orders.merged(SIXTH).counts()).isEqualTo(new Counts(1, 2, 0, 0, 3, 2, 3));
    assertThat(CheckStatus.worstOf(orders.merged(SIXTH).checks())).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void equalUpdatesInsideOneTransactionAreAllApplied() {
    orders.log(
        update(1, "oid=1 num=1", "num=2"),
        update(2, "oid=1 num=2", "num=1"),
        update(3, "oid=1 num=1", "num=2"),
        update(4, "oid=2", "num=3"),
        update(5, "oid=2", "num=3"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 2, 2), order(2, 5, 3));
    assertThat(orders.merged(SIXTH).counts()).isEqualTo(new Counts(0, 5, 0, 0, 0, 2, 2));
    assertThat(CheckStatus.worstOf(orders.merged(SIXTH).checks())).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void anUnfinishedResendDoesNotRevertARow() {
    LoggedChange first = update(1, "oid=1", "num=2").at("2016-12-06 01:00:00");
    orders.log(first, update(2, "oid=1", "num=3"), first.withId("00003"));

    assertThat(orders.merge()).contains(order(1, 2, 3));
    assertThat(orders.merged(SIXTH).counts().duplicates()).isEqualTo(1);
  }

  @Test
  void aResendOfSeveralDaysPassesTheClockCheck() {
    List<LoggedChange> made =
        List.of(
            update(1, "oid=1 num=1", "num=2"),
            update(2, "oid=1 num=2", "num=3").at("2016-12-07 10:00:00"),
            update(3, "oid=1 num=3", "oid=9").at("2016-12-08 10:00:00"));
    orders.log(made);
    orders.log(made.stream().map(change -> change.withId("9" + change.id())).toList());

    assertThat(orders.mergeThrough(SEVENTH.next())).contains(order(9, 2, 3));
    for (Day day : List.of(SIXTH, SEVENTH, SEVENTH.next())) {
      assertThat(orders.merged(day).counts()).isEqualTo(new Counts(0, 1, 0, 0, 1, 2, 2));
      assertThat(orders.check(day, Continuity.NAME).status()).isEqualTo(CheckStatus.PASS);
    }
  }

  @Test
  void aSuspectedDuplicateIsAppliedAndReported() {
    orders.log(
        update(1, "oid=1", "num=1"),
        update(2, "oid=1", "num=0"),
        update(3, "oid=2", "num=8").at("2016-12-06 09:59:59"),
        update(4, "oid=1", "num=1"));

    assertThat(orders.merge()).contains(order(1, 2, 1));
    assertThat(orders.check(SIXTH, "repeats").status()).isEqualTo(CheckStatus.WARN);
    assertThat(orders.check(SIXTH, "repeats").samples().toString()).contains("oid=1", "00004");
  }

  @Test
  void theLogIsCountedBetweenEdgesWithoutItsRepeats() {
    LoggedChange insert = insert(1, "oid=3").at("2016-12-06 23:59:59");
    LoggedChange delete = delete(2, "oid=3").at("2016-12-07 00:00:00");
    orders.log(insert, insert, delete, insert.withId("00003"), delete.withId("00004"));
    orders.log(update(5, "oid=1", "num=2").at("2016-12-07 02:00:00"));

    assertThat(
            orders.operationsBetween(
                "2016-12-06 00:00", "2016-12-06 12:00", "2016-12-07 00:00", "2016-12-07 02:00"))
        .containsExactly(
            new LogCounter.Operations(0, 0, 0),
            new LogCounter.Operations(1, 0, 0),
            new LogCounter.Operations(0, 0, 1));
  }

  @Test
  void aRowIsTracedThroughItsKeysAndNoOtherRowWithIt() {
    orders.log(
        update(1, "oid=1", "num=2"),
        update(2, "oid=2", "num=8"),
        update(3, "oid=1", "oid=null"),
        insert(4, "oid=1"),
        delete(5, "oid=2"),
        update(6, "oid=null", "oid=2").at("2016-12-07 10:00:00"));

    assertThat(orders.history(2, 10).changes())
        .map(RowChange::id)
        .containsExactly("00001", "00003", "00006");
    assertThat(orders.history(2, 3).loaded().values()).containsExactlyElementsOf(order(1, 2, 1));
    assertThat(orders.history(2, 2).isComplete()).isFalse();
    assertThat(orders.history(1, 10).changes()).map(RowChange::id).containsExactly("00004");
  }

  @Test
  void eachRowKeepsItsOwnHistoryWhenAllKeysMoveUpByOne() {
    orders.log(
        update(1, "oid=1 pid=2 num=1", "oid=2"),
        update(2, "oid=2 pid=5 num=7", "oid=3"),
        update(3, "oid=3", "num=8").at("2016-12-07 10:00:00"));

    assertThat(orders.history(2, 10).changes()).map(RowChange::id).containsExactly("00001");
    assertThat(orders.history(2, 10).loaded().values()).containsExactlyElementsOf(order(1, 2, 1));
    assertThat(orders.history(3, 10).changes())
        .map(RowChange::id)
        .containsExactly("00002", "00003");
    assertThat(orders.history(3, 10).loaded().values()).containsExactlyElementsOf(order(2, 5, 7));
  }

  @Test
  void aRowThatPassesThroughALiveKeyIsNotInTheHistoryOfThatKey() {
    orders.log(update(1, "oid=1 pid=2 num=1", "oid=2"), update(2, "oid=2 pid=2 num=1", "oid=3"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(3, 2, 1), order(2, 5, 7));
    assertThat(orders.history(2, 10).changes()).isEmpty();
    assertThat(orders.history(3, 10).changes())
        .map(RowChange::id)
        .containsExactly("00001", "00002");
  }

  @Test
  void aWideTableIsComparedInEveryColumn() {
    List<Column> columns =
        IntStream.range(0, 205).mapToObj(i -> new Column("c" + i, ColumnType.BIGINT)).toList();
    TableUnderTest wide = new TableUnderTest(warehouse(), columns, 1);
    wide.base(Collections.nCopies(columns.size(), 1L));
    wide.log(delete(1, "c0=1 c1=1 c204=9"));

    assertThat(wide.merge()).isEmpty();
    Check continuity = wide.check(SIXTH, Continuity.NAME);
    assertThat(continuity.status()).isEqualTo(CheckStatus.FAIL);
    assertThat(continuity.samples()).singleElement().asString().contains("c204");
  }

  private Check continuity() {
    return orders.check(SIXTH, Continuity.NAME);
  }
}
