package dev.rollforward.pipeline.catchup;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.state.DueDay;
import java.util.List;

/** Is told of each day as it happens, because a later day may fail. */
public interface CatchUpListener {
  void building(String table, Day day, int done, int total);

  void built(String table, BuiltDay day, DueDay due);

  /** These days were not rebuilt, but the status of one of their checks changed. */
  void rechecked(String table, List<BuiltDay> days, String cause);

  /** A day cannot be merged, but the table goes on from a later load. */
  void skipped(String table, Day day, MergeRefusedException refusal, Day nextLoad);

  /** A line that the after-publish command printed. It comes on another thread. */
  void printed(String line);
}
