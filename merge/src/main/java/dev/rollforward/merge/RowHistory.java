package dev.rollforward.merge;

import dev.rollforward.model.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes behind one row, oldest first.
 *
 * @param loaded the row where the history starts, if it was there and the changes reach back to it
 * @param isComplete false if there are more changes than were asked for
 */
public record RowHistory(
    @Nullable Map<Column, @Nullable Object> loaded, List<RowChange> changes, boolean isComplete) {}
