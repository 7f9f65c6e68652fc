package dev.rollforward.merge;

import dev.rollforward.model.Day;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A full copy of a table at the end of a day. Later days are built from it.
 *
 * @param until when the dump finished, if the table changed during the dump
 */
public record Load(Day day, @Nullable Instant until) {}
