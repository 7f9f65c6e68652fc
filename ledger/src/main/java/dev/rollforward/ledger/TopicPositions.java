package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.NEXT_SEQUENCE;
import static dev.rollforward.ledger.Schema.POSITIONS;
import static dev.rollforward.ledger.Schema.SHARD;
import static dev.rollforward.ledger.Schema.SHARD_FINISHED;
import static dev.rollforward.ledger.Schema.TABLE_NAME;
import static dev.rollforward.ledger.Schema.TOPIC;
import static dev.rollforward.ledger.Schema.TOPIC_CREATED;

import dev.rollforward.ingest.source.Positions;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;

/** The next sequence to read in each shard. Sequences outlive cursors, which expire. */
final class TopicPositions implements Positions {
  private final DSLContext sql;

  TopicPositions(DSLContext sql) {
    this.sql = sql;
  }

  @Override
  public Map<String, Position> find(String table, String topic) {
    return sql.select(SHARD, TOPIC_CREATED, NEXT_SEQUENCE, SHARD_FINISHED)
        .from(POSITIONS)
        .where(TABLE_NAME.eq(table), TOPIC.eq(topic))
        .fetchMap(SHARD, row -> new Position(row.value2(), row.value3(), row.value4()));
  }

  @Override
  public void save(String table, String topic, Map<String, Position> positions) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          within.deleteFrom(POSITIONS).where(TABLE_NAME.eq(table), TOPIC.eq(topic)).execute();
          positions.forEach(
              (shard, at) ->
                  within
                      .insertInto(
                          POSITIONS,
                          TABLE_NAME,
                          TOPIC,
                          SHARD,
                          TOPIC_CREATED,
                          NEXT_SEQUENCE,
                          SHARD_FINISHED)
                      .values(table, topic, shard, at.topicCreated(), at.next(), at.finished())
                      .execute());
        });
  }

  @Override
  public Set<String> topicsOf(String table) {
    return sql.selectDistinct(TOPIC).from(POSITIONS).where(TABLE_NAME.eq(table)).fetchSet(TOPIC);
  }
}
