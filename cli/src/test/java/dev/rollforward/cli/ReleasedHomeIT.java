package dev.rollforward.cli;

class ReleasedHomeIT extends ReleasedHomeContract {
  ReleasedHomeIT() {
    super("home");
  }

  @Override
  String restoreLedger() {
    return Release.sqliteLedgerIn(folder);
  }
}
