package dev.rollforward.warehouse;

import java.util.Optional;

/** Says which values a warehouse cannot store, although they fit their column's type. */
public interface ValueLimits {
  ValueLimits NONE = value -> Optional.empty();

  /**
   * Returns why a value cannot be stored exactly, such as "is below MaxCompute's BIGINT". Empty if
   * it can be stored.
   */
  Optional<String> refusal(Object value);
}
