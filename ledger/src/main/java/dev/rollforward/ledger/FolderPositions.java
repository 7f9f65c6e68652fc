package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.FILE_POSITIONS;

import dev.rollforward.ingest.source.FilePositions;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ledger.generated.tables.records.FilePositionsRecord;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;

/** How far each file of a folder source has been read. */
record FolderPositions(DSLContext sql) implements FilePositions {

  @Override
  public Map<String, Mark> of(String source) {
    return sql.fetch(FILE_POSITIONS, FILE_POSITIONS.SOURCE.eq(source))
        .intoMap(FILE_POSITIONS.FILE, FolderPositions::toMark);
  }

  @Override
  public void save(String source, Map<String, Mark> changed, Set<String> gone) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          for (String file : gone) {
            within.executeDelete(new FilePositionsRecord().setSource(source).setFile(file));
          }
          changed.forEach((file, mark) -> Upsert.execute(within, toRow(source, file, mark)));
        });
  }

  private static FilePositionsRecord toRow(String source, String file, Mark mark) {
    return new FilePositionsRecord()
        .setSource(source)
        .setFile(file)
        .setInode(mark.stamp().inode())
        .setFileSize(mark.stamp().size())
        .setModifiedNanos(mark.stamp().modifiedNanos())
        .setNextByte(mark.offset())
        .setLine(mark.line())
        .setDigest(mark.digest())
        .setEdges(mark.edges())
        .setEndTaken(mark.endTaken());
  }

  private static Mark toMark(FilePositionsRecord row) {
    return new Mark(
        new FileStamp(row.getInode(), row.getFileSize(), row.getModifiedNanos()),
        row.getNextByte(),
        row.getLine(),
        row.getDigest(),
        row.getEdges(),
        row.getEndTaken());
  }
}
