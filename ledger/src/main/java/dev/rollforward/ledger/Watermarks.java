package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.SOURCE;
import static dev.rollforward.ledger.Schema.TEXT;
import static dev.rollforward.ledger.Schema.optional;
import static dev.rollforward.ledger.Schema.required;
import static java.util.stream.Collectors.toMap;
import static org.jooq.impl.SQLDataType.BIGINT;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** For each part of each source, the commit time before which all of its changes are in the log. */
public final class Watermarks {
  private static final Table<?> WATERMARKS = DSL.table(DSL.name("watermarks"));
  private static final Field<String> PART = required("part", TEXT);
  private static final Field<Long> UNTIL = required("complete_until", BIGINT);
  private static final Field<String> UNREAD = optional("unread", TEXT);

  private final DSLContext sql;

  /** Where the part was not read to its end, it says why. */
  public record Mark(String part, Instant until, @Nullable String unread) {}

  Watermarks(DSLContext sql) {
    this.sql = sql;
  }

  static void createTable(DSLContext sql) {
    sql.createTable(WATERMARKS)
        .columns(SOURCE, PART, UNTIL, UNREAD)
        .primaryKey(SOURCE, PART)
        .execute();
  }

  /** The part that is furthest behind. Empty if the source was never read. */
  public Optional<Mark> slowest(String source) {
    return of(sql, source).stream().findFirst();
  }

  /** Replaces a source's parts. None goes back, and a new one starts where the slowest stood. */
  public void advance(String source, List<Mark> marks) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          List<Mark> earlier = of(within, source);
          Map<String, Instant> stood = earlier.stream().collect(toMap(Mark::part, Mark::until));
          Instant slowest = earlier.isEmpty() ? Instant.EPOCH : earlier.get(0).until();
          within.deleteFrom(WATERMARKS).where(SOURCE.eq(source)).execute();
          for (Mark mark : marks) {
            long until =
                Math.max(
                    mark.until().toEpochMilli(),
                    stood.getOrDefault(mark.part(), slowest).toEpochMilli());
            within
                .insertInto(WATERMARKS, SOURCE, PART, UNTIL, UNREAD)
                .values(source, mark.part(), until, mark.unread())
                .onConflictDoNothing()
                .execute();
          }
        });
  }

  private static List<Mark> of(DSLContext sql, String source) {
    return sql.select(PART, UNTIL, UNREAD)
        .from(WATERMARKS)
        .where(SOURCE.eq(source))
        .orderBy(UNTIL, UNREAD.asc().nullsLast())
        .fetch(row -> new Mark(row.value1(), Instant.ofEpochMilli(row.value2()), row.value3()));
  }
}
