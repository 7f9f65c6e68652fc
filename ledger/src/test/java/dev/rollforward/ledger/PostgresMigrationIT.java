package dev.rollforward.ledger;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class PostgresMigrationIT extends MigrationContract {
  @Override
  String newUrl() {
    return TestDatabase.newLedgerUrl();
  }

  @Override
  String releasedDump() {
    return "released-postgresql.sql";
  }

  @Override
  String catalogQuery() {
    return """
    select concat_ws(' ', table_name, ordinal_position, column_name, data_type, is_nullable,
                     column_default, identity_generation)
    from information_schema.columns where table_schema = current_schema()
    union all
    select replace(indexdef, schemaname, '') from pg_indexes where schemaname = current_schema()
    union all
    select conname || pg_get_constraintdef(oid)
    from pg_constraint where connamespace = current_schema()::regnamespace
    """;
  }
}
