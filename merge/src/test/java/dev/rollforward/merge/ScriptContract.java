package dev.rollforward.merge;

import static dev.rollforward.merge.Orders.SIXTH;
import static dev.rollforward.merge.Orders.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * On any warehouse, a real merge runs the committed script of its scenario, and {@code sql} prints
 * the same steps. After a wanted change to a template, run with {@code -Dgolden.update=true} and
 * read the diff.
 */
abstract class ScriptContract {
  abstract Warehouse warehouse();

  /** Merges the day after the load, and returns the statements that the engine ran for that. */
  abstract List<String> record(TableUnderTest orders, Scenario scenario);

  /** Runs a printed script as the engine's own client would, and returns the rows that it wrote. */
  abstract List<List<Object>> runAsPrinted(TableUnderTest orders, String script) throws Exception;

  @ParameterizedTest
  @EnumSource
  void aMergeRunsTheCommittedScriptAndSqlPrintsIt(Scenario scenario) throws IOException {
    TableUnderTest orders = ordersOf(scenario);
    String printed = withPlainNames(orders, printed(orders));

    String recorded = withPlainNames(orders, String.join("\n\n", record(orders, scenario))) + "\n";

    Path golden =
        Path.of(
            "../sql-templates/golden", scenario.fileName() + "." + warehouse().dialect() + ".sql");
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, recorded);
    }
    assertThat(golden).usingCharset(UTF_8).hasContent(recorded);
    assertThat(recorded.lines()).allMatch(line -> line.length() <= 160);
    assertThat(stepsOf(printed)).isEqualToIgnoringWhitespace(stepsOf(recorded));
  }

  @ParameterizedTest
  @EnumSource(names = {"IDLE", "WHOLE_ROWS", "PARTIAL_UPDATES", "KEY_SWAP"})
  void thePrintedScriptWritesTheRowsOfTheMerge(Scenario scenario) throws Exception {
    TableUnderTest orders = ordersOf(scenario);

    List<List<Object>> written = runAsPrinted(orders, printed(orders));

    assertThat(written).isNotEmpty().containsExactlyInAnyOrderElementsOf(orders.merge());
  }

  /** Cuts a script down to the steps that both a printed and a recorded one have. */
  abstract String stepsOf(String script);

  private TableUnderTest ordersOf(Scenario scenario) {
    TableUnderTest orders = new TableUnderTest(warehouse(), Orders.COLUMNS, 1);
    orders.base(order(1, 2, 1), order(2, 5, 7));
    orders.log(scenario.changes());
    return orders;
  }

  private String printed(TableUnderTest orders) {
    return MergeScript.of(
        warehouse(), orders.plan(orders.logIndex(), SIXTH), warehouse().dialect());
  }

  /** Each test's table, and each run's scratch tables, have a random name. */
  private static String withPlainNames(TableUnderTest orders, String script) {
    return script
        .replace(orders.table().name(), "orders")
        .replaceAll("_tmp_\\w{8}_", "_tmp_20161206_");
  }
}
