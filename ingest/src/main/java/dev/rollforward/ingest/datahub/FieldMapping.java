package dev.rollforward.ingest.datahub;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What each field of a topic holds. Field names are in lower case.
 *
 * @param ctype the field for the operation
 * @param ctime the field for the commit time
 * @param cid the field for the change's id
 * @param ignored the fields that a reader leaves out
 * @param timestampZone the zone for converting between wall times and TIMESTAMP fields
 */
public record FieldMapping(
    @Nullable String ctype,
    @Nullable String ctime,
    @Nullable String cid,
    @Nullable String rowId,
    Map<String, ConstantValue> constants,
    List<ColumnMapping> columns,
    List<String> ignored,
    ZoneId timestampZone) {

  /** Lists the mapped fields. A field that is mapped twice is listed twice. */
  public List<String> fields() {
    List<@Nullable String> fields = new ArrayList<>(Arrays.asList(ctype, ctime, cid, rowId));
    fields.addAll(constants.keySet());
    for (ColumnMapping column : columns) {
      fields.add(column.dest());
      fields.add(column.destOld());
    }
    return fields.stream().filter(Objects::nonNull).toList();
  }
}
