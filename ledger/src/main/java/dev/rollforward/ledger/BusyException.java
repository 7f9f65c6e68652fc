package dev.rollforward.ledger;

import dev.rollforward.model.RollforwardException;

/** Another run holds a lease. Nothing was done. */
public final class BusyException extends RollforwardException {
  private final boolean heldByService;

  BusyException(String message, boolean heldByService) {
    super(message);
    this.heldByService = heldByService;
  }

  /** A service holds a lease only while it works, so it is worth waiting for. */
  public boolean isHeldByService() {
    return heldByService;
  }
}
