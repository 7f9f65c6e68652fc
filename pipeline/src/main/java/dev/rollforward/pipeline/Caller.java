package dev.rollforward.pipeline;

import dev.rollforward.ingest.ProgressListener;
import java.util.concurrent.CancellationException;

/** The command or the service that runs a use case. */
public interface Caller extends ProgressListener {

  /** The service never waits for a lease, because it tries again later anyway. */
  default boolean isService() {
    return false;
  }

  /** Called between steps. Throws a {@link CancellationException} when the work should stop. */
  default void checkCancelled() {}
}
