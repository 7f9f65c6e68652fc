package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.model.CheckStatus;

/** How a window's counts compare with the log. Only equal counts pass. */
enum ComparisonResult {
  EQUAL(CheckStatus.PASS, "equal"),
  REGROUPED(
      CheckStatus.PASS,
      "equal, with an upsert as an insert or an update, and a key change as a delete and an"
          + " insert"),
  LAG(
      CheckStatus.WARN,
      "the counts differ by no more than the changes within stats.lag of the window's edges"),
  BACKLOG(
      CheckStatus.WARN,
      "the counts differ by no more than the backlog that the process may have had when it"
          + " started"),
  BEFORE_LOG(
      CheckStatus.WARN,
      "the log has fewer changes, but the window opens at a start that may be older than the log"),
  UNSEEN_RESTART(
      CheckStatus.WARN,
      "the log has more changes, but JSON without lastStarted can hide a restart"),
  SIDE_MAPPING(
      CheckStatus.WARN,
      "it counted fewer than the log and another route. If it leads elsewhere, add it to"
          + " stats.ignore"),
  DIFFERENT(CheckStatus.FAIL, "the counts differ");

  final CheckStatus status;
  final String text;

  ComparisonResult(CheckStatus status, String text) {
    this.status = status;
    this.text = text;
  }
}
