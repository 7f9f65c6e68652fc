package dev.rollforward.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After a wanted change to a template, run with {@code -Dgolden.update=true} and read the diff. */
class GoldenSqlTest {
  private static final Table ORDERS =
      EveryStatement.table(1, "oid bigint", "pid bigint", "num bigint", "note string");

  @ParameterizedTest
  @EnumSource
  void theRenderingIsTheCommittedOne(Dialect dialect) throws IOException {
    Path golden = Path.of("golden", "orders." + dialect + ".sql");
    List<Sql> statements =
        dialect == Dialect.MAXCOMPUTE
            ? EveryStatement.onMaxCompute(ORDERS, List.of(), false)
            : EveryStatement.of(dialect, ORDERS, List.of(), false);
    String rendered =
        statements.stream()
            .map(sql -> "-- ==== " + sql.template() + "\n" + sql.text() + "\n")
            .collect(joining("\n"));
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, rendered);
    }

    assertThat(golden).usingCharset(UTF_8).hasContent(rendered);
  }

  @Test
  void everySharedTemplateIsRendered() throws IOException {
    Path folder = Path.of("src/main/resources/dev/rollforward/sql");
    try (Stream<Path> files = Files.walk(folder)) {
      List<String> templates =
          files
              .map(file -> folder.relativize(file).toString())
              .filter(name -> name.endsWith(".sql.ftl") && !name.startsWith("parquet/"))
              .map(name -> name.replace(".sql.ftl", ""))
              .toList();

      assertThat(EveryStatement.onMaxCompute(ORDERS, List.of(), false))
          .map(Sql::template)
          .hasSameElementsAs(templates);
    }
  }
}
