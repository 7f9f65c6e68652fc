package dev.rollforward.ledger;

import org.apache.commons.dbcp2.BasicDataSource;
import org.jooq.TransactionContext;
import org.jooq.TransactionProvider;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DataSourceConnectionProvider;
import org.jooq.impl.DefaultTransactionProvider;

/** Puts into words the faults of connecting and committing, which belong to no statement. */
final class Transactions implements TransactionProvider {
  private final TransactionProvider plain;
  private final LedgerAddress address;

  Transactions(BasicDataSource pool, LedgerAddress address) {
    this.plain = new DefaultTransactionProvider(new DataSourceConnectionProvider(pool));
    this.address = address;
  }

  @Override
  public void begin(TransactionContext context) {
    explained(() -> plain.begin(context));
  }

  @Override
  public void commit(TransactionContext context) {
    explained(() -> plain.commit(context));
  }

  @Override
  public void rollback(TransactionContext context) {
    explained(() -> plain.rollback(context));
  }

  private void explained(Runnable step) {
    try {
      step.run();
    } catch (DataAccessException e) {
      throw address.failure(e);
    }
  }
}
