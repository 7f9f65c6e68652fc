package dev.rollforward.merge.history;

import dev.rollforward.model.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes of one row, oldest first.
 *
 * @param loaded the row in the load or snapshot that the history starts from; null if the row was
 *     not there, or the changes do not reach back that far
 * @param isComplete false if there are more changes than the limit
 */
public record RowHistory(
    @Nullable Map<Column, @Nullable Object> loaded, List<RowChange> changes, boolean isComplete) {}
