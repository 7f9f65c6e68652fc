package dev.rollforward.merge;

import dev.rollforward.model.Day;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A full load, from which later days roll forward.
 *
 * @param until when its dump finished, if the table was changing meanwhile
 */
public record Load(Day day, @Nullable Instant until) {}
