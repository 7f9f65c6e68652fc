package dev.rollforward.standin.maxcompute.server;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Computes a task's result, without changing anything. */
final class Statements {
  private final Function<String, Syntax> grammar = VendorClassLoader.loadParser();
  private final String project;
  private final Catalog catalog;
  private final Spark spark;

  Statements(String project, Catalog catalog) {
    this.project = project;
    this.catalog = catalog;
    this.spark = new Spark(catalog);
    warmUp();
  }

  Outcome prepare(Task task) {
    Statement statement = Statement.parse(task, project, grammar);
    Plan plan = plan(statement);
    return task.isEstimate()
        ? Outcome.ofText(Cost.json(statement, plan.inputBytes().getAsLong()))
        : plan.outcome().get();
  }

  private Plan plan(Statement statement) {
    Words words = statement.words();
    // No hint affects these two statements, and the SDK sends them without hints.
    if (words.take("DROP", "TABLE")) {
      boolean ifPresent = words.take("IF", "EXISTS");
      String name = words.tableName();
      words.expectEnd();
      return Plan.ofEffect(() -> catalog.drop(name, ifPresent));
    }
    if (words.take("ALTER", "TABLE")) {
      return AlterTable.plan(words, catalog);
    }
    statement.hints().checkComplete();
    if (words.take("CREATE", "TABLE")) {
      return CreateTable.plan(statement, words, catalog, spark);
    }
    Optional<Integer> insert = statement.insertPosition();
    if (insert.isPresent()) {
      return Insert.plan(statement, insert.get(), catalog, spark);
    }
    if (!words.isAt("SELECT") && !words.isAt("WITH") && !words.isAt("(")) {
      throw words.unsupported();
    }
    Query query = spark.analyze(statement, 0, 0);
    return new Plan(query::inputBytes, () -> Outcome.ofRows(query.run()));
  }

  /** Loads Spark's classes now, rather than against a client's deadline. */
  private void warmUp() {
    String sql = "SELECT a, MAX(b) AS m FROM VALUES (1, 'x') t (a, b) GROUP BY a;";
    Task task = new Task("SQL", "warm_up", sql, new Hints(Map.of()));
    spark.analyze(Statement.parse(task, project, grammar), 0, 0).run();
  }
}
