package dev.rollforward.ingest.source;

import dev.rollforward.model.Diagnosis;
import java.util.List;

/**
 * An open source, made by {@link SourceSettings#open}. It connects at its first poll, and only one
 * thread may use it at a time.
 */
public interface Source extends AutoCloseable {

  /**
   * Stores the changes that are there now. Rows are durable before their position is saved, so
   * after a failure the next poll may repeat some, but misses none.
   *
   * @return how far each part was read; empty if the source has no parts
   */
  List<ReadProgress> poll(PollContext context);

  /** Tests the connection and the settings. It writes nothing. */
  List<Diagnosis> diagnose();

  @Override
  default void close() {}
}
