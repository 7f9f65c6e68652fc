package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.FILE;
import static dev.rollforward.ledger.Schema.LINE;
import static dev.rollforward.ledger.Schema.SOURCE;
import static dev.rollforward.ledger.Schema.TEXT;
import static dev.rollforward.ledger.Schema.required;
import static org.jooq.impl.SQLDataType.BIGINT;
import static org.jooq.impl.SQLDataType.BOOLEAN;

import dev.rollforward.ingest.folder.FilePositions;
import dev.rollforward.ingest.folder.FileStamp;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** How far each file of a folder source has been read. */
final class FolderPositions implements FilePositions {
  private static final Table<?> FILES = DSL.table(DSL.name("file_positions"));
  private static final Field<String> INODE = required("inode", TEXT);
  private static final Field<Long> SIZE = required("file_size", BIGINT);
  private static final Field<Long> MODIFIED = required("modified_nanos", BIGINT);
  private static final Field<Long> OFFSET = required("next_byte", BIGINT);
  private static final Field<Long> DIGEST = required("digest", BIGINT);
  private static final Field<Long> EDGES = required("edges", BIGINT);
  private static final Field<Boolean> END_TAKEN = required("end_taken", BOOLEAN);

  private final DSLContext sql;

  FolderPositions(DSLContext sql) {
    this.sql = sql;
  }

  static void createTable(DSLContext sql) {
    sql.createTable(FILES)
        .columns(SOURCE, FILE, INODE, SIZE, MODIFIED, OFFSET, LINE, DIGEST, EDGES, END_TAKEN)
        .primaryKey(SOURCE, FILE)
        .execute();
  }

  @Override
  public Map<String, Mark> of(String source) {
    return sql.select(FILE, INODE, SIZE, MODIFIED, OFFSET, LINE, DIGEST, EDGES, END_TAKEN)
        .from(FILES)
        .where(SOURCE.eq(source))
        .fetchMap(
            FILE,
            row ->
                new Mark(
                    new FileStamp(row.get(INODE), row.get(SIZE), row.get(MODIFIED)),
                    row.get(OFFSET),
                    row.get(LINE),
                    row.get(DIGEST),
                    row.get(EDGES),
                    row.get(END_TAKEN)));
  }

  @Override
  public void save(String source, Map<String, Mark> changed, Set<String> gone) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          gone.forEach(
              file -> within.deleteFrom(FILES).where(SOURCE.eq(source), FILE.eq(file)).execute());
          changed.forEach(
              (file, mark) ->
                  within
                      .insertInto(
                          FILES, SOURCE, FILE, INODE, SIZE, MODIFIED, OFFSET, LINE, DIGEST, EDGES,
                          END_TAKEN)
                      .values(
                          source,
                          file,
                          mark.stamp().inode(),
                          mark.stamp().size(),
                          mark.stamp().modifiedNanos(),
                          mark.offset(),
                          mark.line(),
                          mark.digest(),
                          mark.edges(),
                          mark.endTaken())
                      .onConflict(SOURCE, FILE)
                      .doUpdate()
                      .setAllToExcluded()
                      .execute());
        });
  }
}
