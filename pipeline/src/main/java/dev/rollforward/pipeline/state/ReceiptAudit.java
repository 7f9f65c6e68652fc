package dev.rollforward.pipeline.state;

import dev.rollforward.ledger.Receipt;
import dev.rollforward.ledger.Receipt.Acceptance;
import dev.rollforward.merge.LostRecords;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;

/**
 * Compares one log partition with its receipt.
 *
 * @param found the partition's statistics now
 */
record ReceiptAudit(Day partition, Receipt receipt, PartitionStatistics found) {
  /** How many records are missing, beyond those whose loss is accepted. */
  long shortfall() {
    return Math.max(0, missing() - receipt.acceptedRecords());
  }

  /** Searches for the lost records, unless nothing has changed since the last search. */
  ReceiptAudit afterSearch(Warehouse warehouse, MergeRules rules) {
    String state = found.version() + " " + receipt.stored().records();
    boolean hasLoss = missing() > 0 || receipt.acceptance() == Acceptance.UNTIL_FOUND;
    if (!hasLoss
        || missing() > found.records()
        || found.records() == 0
        || found.records() > LostRecords.MAX_RECORDS
        || state.equals(receipt.searched())) {
      return this;
    }
    return LostRecords.findAgain(warehouse, rules, partition, receipt.expected())
        .map(
            lost ->
                new ReceiptAudit(
                    partition,
                    receipt.afterFinding(lost),
                    found.next(found.version(), found.settings(), found.ranges())))
        .orElseGet(() -> new ReceiptAudit(partition, receipt.afterSearching(state), found));
  }

  /** The statistics can take repeats for a restored partition. The receipt knows better. */
  ReceiptAudit keepingLossOf(PartitionStatistics saved) {
    return shortfall() > 0 && saved.beforeLoss() != null && found.beforeLoss() == null
        ? new ReceiptAudit(
            partition, receipt, saved.stillShort(found.version(), found.settings(), found.ranges()))
        : this;
  }

  /** {@code known} are the statistics that showed the loss, if any did. */
  ReceiptAudit accepting(PartitionStatistics known) {
    boolean knowsAllLost =
        missing() > 0
            && !known.isUnknownLoss()
            && known.recordsEverHeld() <= receipt.expected().records();
    Acceptance acceptance = knowsAllLost ? Acceptance.UNTIL_FOUND : Acceptance.FOR_GOOD;
    return new ReceiptAudit(partition, receipt.accepting(acceptance, missing()), found);
  }

  private long missing() {
    return receipt.expected().records() - found.records();
  }
}
