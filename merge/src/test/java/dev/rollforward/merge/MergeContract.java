package dev.rollforward.merge;

import static dev.rollforward.merge.Orders.SEVENTH;
import static dev.rollforward.merge.Orders.SIXTH;
import static dev.rollforward.merge.Orders.delete;
import static dev.rollforward.merge.Orders.insert;
import static dev.rollforward.merge.Orders.order;
import static dev.rollforward.merge.Orders.truncate;
import static dev.rollforward.merge.Orders.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Counts;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The merge rule, case by case. Every warehouse runs all of it. */
abstract class MergeContract {
  private TableUnderTest orders;

  abstract Warehouse warehouse();

  @BeforeEach
  void loadTwoOrders() {
    orders = new TableUnderTest(warehouse(), Orders.COLUMNS, 1);
    orders.base(order(1, 2, 1), order(2, 5, 7));
  }

  @Test
  void aChangeDeliveredTwiceIsAppliedAndCountedOnce() {
    LoggedChange move = update(7, "oid=1", "oid=9");
    orders.log(move, insert(8, "oid=1 num=3"), move);

    assertThat(orders.merge())
        .containsExactlyInAnyOrder(order(9, 2, 1), order(1, null, 3), order(2, 5, 7));
    assertThat(orders.merged(SIXTH).counts()).isEqualTo(new Counts(1, 1, 0, 0, 1, 2, 3));
    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void changesThatShareAnIdKeepTheOrderOfFirstArrival() {
    orders.log(delete(1, "oid=1"), insert(1, "oid=1 pid=6 num=6"));
    orders.log(delete(1, "oid=1"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 6, 6), order(2, 5, 7));
  }

  @Test
  void anUnsentColumnIsKeptAndANullIsSet() {
    orders.log(update(1, "", "oid=1 num=20"), update(2, "oid=2", "pid=null"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 2, 20), order(2, null, 7));
  }

  @Test
  void aRowKeepsItsColumnsThroughALongChainOfKeyChanges() {
    List<LoggedChange> chain = new ArrayList<>(List.of(update(1, "oid=1", "oid=100 num=8")));
    for (int key = 100; key < 400; key++) {
      chain.add(update(key, "oid=" + key, "oid=" + (key + 1)));
    }
    orders.log(chain);

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(400, 2, 8), order(2, 5, 7));
  }

  @Test
  void allKeysCanMoveUpByOneInOneStatement() {
    orders.log(update(1, "oid=1 pid=2 num=1", "oid=2"), update(2, "oid=2 pid=5 num=7", "oid=3"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(2, 2, 1), order(3, 5, 7));
    assertThat(CheckStatus.worstOf(orders.merged(SIXTH).checks())).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void keysThatMoveUpWithoutBeforeImagesFailTheBalance() {
    orders.log(update(1, "oid=1", "oid=2"), update(2, "oid=2", "oid=3"));

    orders.merge();

    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void aChangeThatOnlyTheRewindBringsTakesItsPlace() {
    LoggedChange first = update(1, "oid=2", "num=8").at("2016-12-06 09:00:00");
    LoggedChange lost = update(2, "oid=1", "pid=3 num=2");
    LoggedChange last = update(3, "oid=1", "num=3").at("2016-12-06 11:00:00");
    orders.log(first, last, first.withId("00011"), lost.withId("00012"), last.withId("00013"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 3, 3), order(2, 5, 8));
  }

  @Test
  void aResendDoesNotReorderChangesWhoseClockSteppedBack() {
    LoggedChange first = update(1, "oid=1", "num=5").at("2016-12-06 10:00:05");
    LoggedChange second = update(2, "oid=1", "num=4").at("2016-12-06 10:00:04");
    orders.log(first, second, first.withId("00011"), second.withId("00012"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 2, 4), order(2, 5, 7));
    assertThat(CheckStatus.worstOf(orders.merged(SIXTH).checks())).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void aKeyChangeThatMayBeOfASecondEqualRowIsReported() {
    orders.log(
        update(1, "oid=1 pid=2 num=1", "oid=2 pid=5 num=7"),
        update(2, "oid=2 pid=5 num=7", "oid=3"),
        update(3, "oid=2 pid=5 num=7", "oid=3"),
        update(4, "oid=3 pid=5 num=7", "oid=4"));

    orders.merge();

    assertThat(orders.check(SIXTH, "repeats").summary()).contains("second, equal row: 1");
  }

  @Test
  void keysThatMoveUpWhileTheDumpRunsFailTheBalance() {
    orders.dumpFinished("2016-12-06 12:00:00");
    orders.log(update(1, "oid=1", "oid=2 pid=2 num=1"), update(2, "oid=2", "oid=3 pid=5 num=7"));

    orders.merge();

    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void anInsertThatOnlyPassesThroughALiveKeyKeepsTheOlderRowAndIsReported() {
    orders.log(insert(1, "oid=1 pid=9 num=9"), delete(2, "oid=1 pid=9 num=9"));

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 2, 1), order(2, 5, 7));
    assertThat(orders.check(SIXTH, "continuity").status()).isEqualTo(CheckStatus.WARN);
    assertThat(orders.check(SIXTH, "continuity").samples()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anInsertAndATruncateThatTakeTurnsUnderOneIdFailTheDay(boolean insertFirst) {
    LoggedChange outer = insertFirst ? insert(1, "oid=4") : truncate(1);
    orders.log(outer, insertFirst ? truncate(1) : insert(1, "oid=4"), outer);

    orders.merge();

    assertThat(orders.check(SIXTH, "repeats").status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void equalUpdatesInsideAResentTransactionAreNoSecondRestart() {
    LoggedChange touch = update(3, "oid=2", "num=8");
    List<LoggedChange> changes =
        List.of(
            update(1, "oid=1", "num=2").at("2016-12-06 09:00:00"),
            insert(2, "oid=5"),
            touch,
            touch.withId("00004"),
            update(5, "oid=5", "oid=6"));
    orders.log(changes);
    orders.log(changes.stream().map(change -> change.withId("1" + change.id())).toList());

    assertThat(orders.merge())
        .containsExactlyInAnyOrder(order(1, 2, 2), order(2, 5, 8), order(6, null, null));
    assertThat(orders.merged(SIXTH).counts().duplicates()).isEqualTo(5);
  }

  @Test
  void aResentTruncateIsADuplicate() {
    LoggedChange later = insert(2, "oid=5").at("2016-12-06 11:00:00");
    orders.log(truncate(1), later, truncate(11), later.withId("00012"));

    assertThat(orders.merge()).containsExactly(order(5, null, null));
    assertThat(orders.merged(SIXTH).counts()).isEqualTo(new Counts(1, 0, 0, 1, 2, 2, 1));
  }

  @Test
  void aRealDeleteAfterAResentInsertIsApplied() {
    String row = "oid=1 pid=2 num=1";
    orders.log(delete(1, row), insert(2, row), insert(11, row), delete(12, row));

    assertThat(orders.merge()).containsExactly(order(2, 5, 7));
  }

  @Test
  void equalChangesUnderOneIdWithAnotherBetweenThemFailTheDay() {
    LoggedChange toTwo = update(1, "oid=1 num=1", "num=2");
    orders.log(toTwo, update(1, "oid=1 num=2", "num=1"), toTwo);

    orders.merge();

    assertThat(orders.check(SIXTH, "repeats").status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void aCopyThatNoLongerFitsItsRowIsOnlyADuplicate() {
    LoggedChange first = delete(1, "oid=1 pid=2 num=1");
    LoggedChange toEight = update(2, "oid=2 num=7", "num=8");
    orders.log(first, insert(1, "oid=1 pid=6 num=6"), first);
    orders.log(toEight, update(2, "oid=2 num=8", "num=9"), toEight);

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 6, 6), order(2, 5, 9));
    assertThat(CheckStatus.worstOf(orders.merged(SIXTH).checks())).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void aCopyIsComparedWithTheLastChangeBeforeIt() {
    LoggedChange toTwo = update(1, "oid=1 num=1", "num=2");
    orders.log(toTwo, update(1, "oid=1 num=2", "num=3"), update(1, "oid=1 num=3", "num=1"), toTwo);

    orders.merge();

    assertThat(orders.check(SIXTH, "repeats").status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void aLaterDuplicateDoesNotHideACopyThatMayBeReal() {
    LoggedChange toTwo = update(1, "oid=1 pid=2 num=1", "num=2");
    List<LoggedChange> transaction =
        List.of(toTwo, update(1, "oid=1 num=2", "num=1"), toTwo, update(1, "oid=1", "pid=9"));
    orders.log(transaction);
    orders.log(transaction);

    orders.merge();

    assertThat(orders.check(SIXTH, "repeats").status()).isEqualTo(CheckStatus.FAIL);
  }

  @Test
  void onlyWhatFollowsTheLastTruncateIsLeft() {
    orders.log(
        insert(1, "oid=4"), truncate(2), insert(3, "oid=5"), truncate(4), insert(5, "oid=2 num=1"));

    assertThat(orders.merge()).containsExactly(order(2, null, 1));
    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.PASS);
  }

  @Test
  void aSnapshotCanBeEmptyAndADayWithoutChangesHasOne() {
    orders.log(truncate(1));

    assertThat(orders.mergeThrough(SEVENTH)).isEmpty();
    assertThat(orders.publishedDays()).containsExactly(SIXTH, SEVENTH);
  }

  @Test
  void idsOrderAsText() {
    orders.log(
        update(0, "oid=1", "num=21").withId("14810380000000"),
        update(0, "oid=1", "num=20").withId("14810373343080000"));

    assertThat(orders.merge()).contains(order(1, 2, 21));
  }

  @Test
  void idsOutrankDaysAroundMidnight() {
    orders.log(
        update(1, "oid=1", "pid=9 num=10").at("2016-12-07 00:00:00.2"),
        update(2, "oid=1", "num=11").at("2016-12-06 23:59:59.9"));

    assertThat(orders.mergeThrough(SEVENTH)).contains(order(1, 9, 11));
    assertThat(orders.rows(SIXTH)).contains(order(1, 2, 11));
  }

  @Test
  void aCorrectedSourceZoneMovesStoredChangesToTheirDay() {
    orders.log(
        delete(1, "oid=1").at("2016-12-06 15:59:59.999999"),
        delete(2, "oid=2").at("2016-12-06 16:00:00"));
    orders.sourceZone("UTC");

    assertThat(orders.mergeThrough(SEVENTH)).isEmpty();
    assertThat(orders.rows(SIXTH)).containsExactly(order(2, 5, 7));
  }

  @Test
  void anAmbiguousNullStopsTheMergeUntilTheSettingsDecide() {
    orders.log(update(3, "oid=1 pid=2 num=1", "oid=1 num=20").asTuple());

    assertThatThrownBy(orders::merge)
        .isInstanceOf(MergeRefusedException.class)
        .hasMessageContainingAll("00003", "oid=1", "NULL in pid", "whole-row", "changed-columns");
    assertThat(orders.publishedDays()).isEmpty();

    orders.updates(NullMeaning.CHANGED_COLUMNS);
    assertThat(orders.merge()).contains(order(1, 2, 20));
    orders.updates(NullMeaning.WHOLE_ROW);
    assertThat(orders.merge()).contains(order(1, null, 20));
  }

  @Test
  void aTupleWithoutOneImagesKeyIsNoKeyChange() {
    orders.updates(NullMeaning.WHOLE_ROW);
    orders.log(
        update(1, "", "oid=1 pid=3 num=3").asTuple(), update(2, "oid=2", "pid=4 num=4").asTuple());

    assertThat(orders.merge()).containsExactlyInAnyOrder(order(1, 3, 3), order(2, 4, 4));
  }

  @Test
  void aNullInPartOfATuplesKeyFollowsTheSettings() {
    TableUnderTest lines = new TableUnderTest(warehouse(), Orders.COLUMNS, 2);
    lines.base(order(1, 2, 1));
    lines.log(update(1, "oid=1 pid=2", "oid=1 num=5").asTuple());

    assertThatThrownBy(lines::merge).hasMessageContaining("NULL in pid");
    lines.updates(NullMeaning.CHANGED_COLUMNS);
    assertThat(lines.merge()).containsExactly(order(1, 2, 5));
    lines.updates(NullMeaning.WHOLE_ROW);
    assertThat(lines.merge()).containsExactly(order(1, null, 5));
  }

  @Test
  void idsThatStartAgainStopTheMergeUntilTheResetIsListed() {
    orders.log(
        update(900, "oid=1", "num=10").at("2016-12-06 08:00:00"),
        update(5, "oid=1", "num=11").at("2016-12-07 16:00:00"));

    assertThatThrownBy(() -> orders.mergeThrough(SEVENTH))
        .isInstanceOf(MergeRefusedException.class)
        .hasMessageContainingAll("00900", "00005", "position-resets", "max-clock-skew");
    assertThat(orders.publishedDays()).containsExactly(SIXTH);

    orders.positionResets("2016-12-07 16:00:00", "2016-01-01 00:00:00");
    assertThat(orders.mergeThrough(SEVENTH)).contains(order(1, 2, 11));
  }

  @Test
  void theSkewLimitHoldsToTheMicrosecond() {
    orders.log(
        update(1, "oid=2", "num=1").at("2016-12-06 08:00:00"),
        update(3, "oid=1", "num=10").at("2016-12-06 08:00:30"),
        update(2, "oid=1", "num=11").at("2016-12-06 10:00:30"));
    assertThat(orders.merge()).contains(order(1, 2, 10));

    orders.log(update(2, "oid=1", "num=12").at("2016-12-06 10:00:30.000001"));
    assertThatThrownBy(orders::merge).hasMessageContainingAll("08:00:30.000000", "10:00:30.000001");
  }

  @Test
  void changesThatDoNotFitAreAppliedAndNamed() {
    orders.log(update(1, "oid=808", "num=2"), delete(2, "oid=909"));

    assertThat(orders.merge())
        .containsExactlyInAnyOrder(order(1, 2, 1), order(2, 5, 7), order(808, null, 2));
    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
    assertThat(orders.rowBalance().samples())
        .map(Check.Sample::toString)
        .containsExactly(
            "oid=808: update of a missing row (id 00001 at 2016-12-06 10:00:00.000000)",
            "oid=909: delete of a missing row (id 00002 at 2016-12-06 10:00:00.000000)");
  }

  @Test
  void aKeyThatIsThereTwiceFailsTheBalance() {
    orders.base(order(1, 1, 1), order(1, 2, 2));
    orders.merge();

    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
    assertThat(orders.rowBalance().samples())
        .map(Check.Sample::toString)
        .containsExactly("oid=1: 2 rows");
  }

  @Test
  void changesThatTheDumpAlreadyHoldsBalanceUpToItsEnd() {
    orders.dumpFinished("2016-12-06 10:00:00");
    orders.log(
        insert(1, "oid=2 pid=5 num=7"),
        delete(2, "oid=7"),
        delete(3, "oid=8"),
        update(4, "oid=2", "num=8"));
    orders.merge();
    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.PASS);

    orders.log(delete(5, "oid=9").at("2016-12-06 10:00:01"));
    orders.merge();
    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
    assertThat(orders.rowBalance().samples())
        .map(Check.Sample::key)
        .containsExactly(Map.of("oid", "9"));
  }

  @Test
  void aPartialKeyChangeThatTheDumpAlreadyHoldsIsReported() {
    orders.dumpFinished("2016-12-06 10:30:00");
    orders.log(update(1, "oid=50", "oid=2 num=7"));
    orders.merge();

    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
    assertThat(orders.rowBalance().samples().get(0).toString()).startsWith("oid=2: pid is unknown");
  }

  @Test
  void aKeySwapThatTheDumpMayHoldIsReported() {
    orders.dumpFinished("2016-12-06 10:30:00");
    orders.log(
        update(1, "oid=1", "oid=9"), update(2, "oid=2", "oid=1"), update(3, "oid=9", "oid=2"));
    orders.merge();

    assertThat(orders.rowBalance().samples())
        .map(sample -> sample.key().get("oid"))
        .containsExactly("2", "1");
  }

  @Test
  void aKeyChangeThatComesTwiceWithOtherContentIsReported() {
    orders.log(update(1, "oid=1", "oid=9"), update(1, "oid=1", "oid=9 num=3"));
    orders.merge();

    assertThat(orders.rowBalance().status()).isEqualTo(CheckStatus.FAIL);
    assertThat(orders.rowBalance().samples().get(0).toString())
        .startsWith("oid=1: key change of a missing row");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1970-01-01 00:00:00", "2061-12-06 10:00:00"})
  void aChangeWhoseIdIsAmongTheDaysButWhoseTimeIsFarOffStopsTheMerge(String time) {
    orders.log(
        update(1, "oid=1", "num=1"),
        update(2, "oid=2", "num=2").at(time),
        update(3, "oid=1", "num=3"));

    assertThatThrownBy(orders::merge)
        .isInstanceOf(MergeRefusedException.class)
        .hasMessageContaining(time);
  }

  @Test
  void aColumnCanHaveTheNameOfAWorkingColumn() {
    List<Column> columns =
        Stream.of(
                "copies",
                "ds",
                "select",
                "record_id",
                "arrival",
                "is_live",
                "p",
                "a",
                "a_new",
                "Total",
                "数量")
            .map(name -> new Column(name, ColumnType.BIGINT))
            .toList();
    TableUnderTest awkward = new TableUnderTest(warehouse(), columns, 1);
    awkward.base(order(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
    awkward.log(update(1, "copies=1", "copies=0 ds=null a=80"), delete(2, "copies=5"));

    assertThat(awkward.mergeThrough(SEVENTH))
        .containsExactly(order(0, null, 3, 4, 5, 6, 7, 80, 9, 10, 11));
  }
}
