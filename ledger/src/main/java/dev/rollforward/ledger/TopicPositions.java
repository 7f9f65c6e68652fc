package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.TOPIC_POSITIONS;

import dev.rollforward.ingest.source.Positions;
import dev.rollforward.ledger.generated.tables.records.TopicPositionsRecord;
import java.util.Map;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** The next sequence to read in each shard or partition. DataHub's cursors would expire. */
record TopicPositions(DSLContext sql) implements Positions {

  @Override
  public Map<String, Position> find(String table, String topic) {
    return sql.fetch(TOPIC_POSITIONS, isTopic(table, topic))
        .intoMap(
            TOPIC_POSITIONS.SHARD,
            row -> new Position(row.getTopicCreated(), row.getNextSequence(), row.getFinished()));
  }

  @Override
  public void save(String table, String topic, Map<String, Position> positions) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          within.deleteFrom(TOPIC_POSITIONS).where(isTopic(table, topic)).execute();
          positions.forEach(
              (shard, at) ->
                  within.executeInsert(
                      new TopicPositionsRecord(
                          table, topic, shard, at.topicCreated(), at.next(), at.finished())));
        });
  }

  @Override
  public Set<String> topicsOf(String table) {
    return sql.fetch(TOPIC_POSITIONS, TOPIC_POSITIONS.TABLE_NAME.eq(table))
        .intoSet(TOPIC_POSITIONS.TOPIC);
  }

  private static Condition isTopic(String table, String topic) {
    return TOPIC_POSITIONS.TABLE_NAME.eq(table).and(TOPIC_POSITIONS.TOPIC.eq(topic));
  }
}
