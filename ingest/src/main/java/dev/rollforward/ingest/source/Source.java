package dev.rollforward.ingest.source;

import dev.rollforward.model.Diagnosis;
import java.util.List;

/**
 * A place where changes keep arriving. Making one contacts nothing. One thread uses it at a time.
 */
public interface Source extends AutoCloseable {

  /**
   * Archives what is there now. Rows are durable before their position is saved, so after a failure
   * the next drain may repeat some, and misses none.
   *
   * @return how far each part was read; empty if the source has no parts
   */
  List<ReadProgress> poll(PollContext drain);

  /** Tests the connection and the settings. It writes nothing. */
  List<Diagnosis> diagnose();

  @Override
  default void close() {}
}
