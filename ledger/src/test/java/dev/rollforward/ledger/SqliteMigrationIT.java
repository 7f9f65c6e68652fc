package dev.rollforward.ledger;

import java.util.UUID;

class SqliteMigrationIT extends MigrationContract {
  @Override
  String newUrl() {
    return "jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db");
  }

  @Override
  String releasedDump() {
    return "released-sqlite.sql";
  }

  @Override
  String catalogQuery() {
    return "select name || ' ' || coalesce(sql, '') from sqlite_master";
  }
}
