package dev.rollforward.merge;

import static java.util.stream.Collectors.joining;

import dev.rollforward.warehouse.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedScriptsIT extends EmbeddedFixture {
  @Nested
  class Scripts extends ScriptContract {
    @TempDir Path currentFolder;

    @Override
    Warehouse warehouse() {
      return embedded;
    }

    @Override
    List<String> record(TableUnderTest orders, Scenario scenario) {
      RecordingWarehouse recording = new RecordingWarehouse(embedded);
      DayMerge.run(recording.warehouse, orders.plan(orders.logIndex(), Orders.SIXTH), () -> {});
      return recording.statements;
    }

    /**
     * Only the client needs views of the files, and a copy for a day without changes. Only the
     * merge looks for files that it can leave as they are.
     */
    @Override
    String stepsOf(String script) {
      return Stream.of(script.split("(?<=;)\n", -1))
          .map(String::strip)
          .filter(step -> !step.isEmpty())
          .filter(step -> !step.matches("(?s).*(SET VARIABLE|SET preserve|TEMP VIEW|DROP TABLE).*"))
          .filter(step -> !step.matches("(?s)(.*-- Copies|SELECT oid_key, TRUE).*"))
          .collect(joining("\n"));
    }

    @Override
    List<List<Object>> runAsPrinted(TableUnderTest orders, String script) throws SQLException {
      // A test cannot change its current folder, so it makes the script's target absolute.
      String target = "SET VARIABLE target = '";
      try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
          Statement client = duckDb.createStatement()) {
        client.execute(script.replace(target, target + currentFolder + "/"));
        List<List<Object>> rows = new ArrayList<>();
        try (ResultSet written = client.executeQuery("FROM '" + currentFolder + "/*/*.parquet'")) {
          while (written.next()) {
            rows.add(List.of(written.getObject(1), written.getObject(2), written.getObject(3)));
          }
        }
        return rows;
      }
    }
  }
}
