package dev.rollforward.ledger;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.SQLDataType.BIGINT;
import static org.jooq.impl.SQLDataType.BLOB;
import static org.jooq.impl.SQLDataType.BOOLEAN;
import static org.jooq.impl.SQLDataType.CLOB;

import org.jooq.Converter;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;

/** The ledger's tables. Instants are milliseconds since 1970. */
final class Schema {
  static final long VERSION = 1;

  /** PostgreSQL refuses a NUL in text, and a message may quote one. */
  static final DataType<String> TEXT =
      CLOB.asConvertedDataType(
          Converter.ofNullable(
              String.class, String.class, stored -> stored, text -> text.replace('\0', '\uFFFD')));

  static final Field<String> TABLE_NAME = required("table_name", TEXT);
  static final Field<String> DS = required("ds", TEXT);
  static final Field<String> PARTITION_VERSION = required("partition_version", TEXT);
  static final Field<String> SETTINGS = required("settings_fingerprint", TEXT);
  static final Field<String> SOURCE = required("source", TEXT);
  static final Field<String> RUN_ID = required("run_id", TEXT);

  static final Table<?> COUNTERS = table(name("counters"));
  static final Field<String> COUNTER = required("counter", TEXT);
  static final Field<Long> AMOUNT = required("amount", BIGINT);

  static final Table<?> RUNS = table(name("runs"));
  static final Field<Long> ID = field(name("id"), BIGINT.identity(true));
  static final Field<String> COMMAND = required("command", TEXT);
  static final Field<Long> STARTED_AT = required("started_at", BIGINT);
  static final Field<Long> FINISHED_AT = optional("finished_at", BIGINT);
  static final Field<String> FAILURE = optional("failure", TEXT);

  static final Table<?> LOADS = table(name("loads"));
  static final Field<Long> ROWS = required("row_count", BIGINT);
  static final Field<Boolean> EMPTY_START = required("empty_start", BOOLEAN);
  static final Field<String> DUMP_FINISHED = optional("dump_finished", TEXT);

  static final Table<?> DAYS = table(name("days"));
  static final Field<String> PREDECESSOR = required("predecessor_version", TEXT);
  static final Field<String> LOG = required("log_fingerprint", TEXT);
  static final Field<Long> LOG_RECORDS = required("log_records", BIGINT);
  static final Field<String> STATISTICS = required("statistics_fingerprint", TEXT);
  static final Field<Boolean> ARCHIVED = required("archived", BOOLEAN);
  static final Field<String> NEWS = optional("unreported", TEXT);
  static final Field<Boolean> COMMAND_DUE = required("command_due", BOOLEAN);
  static final Field<String> COUNTS = required("counts", TEXT);
  static final Field<String> CHECKS = required("checks", TEXT);

  static final Table<?> SURVEYS = table(name("log_surveys"));
  static final Field<String> SURVEY = required("survey", TEXT);
  static final Field<String> WHOLE_SURVEY = optional("whole_survey", TEXT);
  static final Field<Long> LATE_RECORDS = required("late_records", BIGINT);

  static final Table<?> LEASES = table(name("leases"));
  static final Field<String> HOST = required("host", TEXT);
  static final Field<Long> PID = required("pid", BIGINT);
  static final Field<Long> HEARTBEAT = required("heartbeat_at", BIGINT);

  static final Table<?> SCHEMAS = table(name("source_schemas"));
  static final Field<String> SOURCE_SCHEMA = required("source_schema", TEXT);

  static final Table<?> INSTANCES = table(name("instances"));
  static final Field<String> SUBMISSION = required("submission_id", TEXT);
  static final Field<String> INSTANCE_ID = optional("instance_id", TEXT);
  static final Field<String> SCRATCH_TABLE = optional("scratch_table", TEXT);

  static final Table<?> REJECTS = table(name("rejects"));
  static final Field<String> IDENTITY = required("fingerprint", TEXT);
  static final Field<String> REJECT_TABLE = optional("table_name", TEXT);
  static final Field<String> COMMITTED = optional("readtime", TEXT);
  static final Field<String> FILE = required("file", TEXT);
  static final Field<Long> LINE = required("line", BIGINT);
  static final Field<String> ENCODING = required("encoding", TEXT);
  static final Field<String> CSV_HEADER = optional("csv_header", TEXT);
  static final Field<String> CSV_SEPARATOR = optional("csv_separator", TEXT);
  static final Field<String> CSV_NULL = optional("csv_null", TEXT);
  static final Field<String> REJECT_TOPIC = optional("topic", TEXT);
  static final Field<byte[]> RECORD = required("record", BLOB);
  static final Field<Long> ARRIVAL = required("arrival", BIGINT);
  static final Field<String> REASON = required("reason", TEXT);
  static final Field<Long> REJECTED_AT = required("rejected_at", BIGINT);
  static final Field<Long> DISMISSED_AT = optional("dismissed_at", BIGINT);

  static final Table<?> POSITIONS = table(name("topic_positions"));
  static final Field<String> TOPIC = required("topic", TEXT);
  static final Field<Long> TOPIC_CREATED = required("topic_created", BIGINT);
  static final Field<String> SHARD = required("shard", TEXT);
  static final Field<Long> NEXT_SEQUENCE = required("next_sequence", BIGINT);
  static final Field<Boolean> SHARD_FINISHED = required("finished", BOOLEAN);

  private static final String VERSION_COUNTER = "schema_version";

  private Schema() {}

  /** Creates the tables in a new ledger, and returns the version that the ledger has. */
  static long open(DSLContext sql) {
    if (sql.dialect() == SQLDialect.POSTGRES) {
      // Two that start together would both create the tables. In SQLite, transactions take turns.
      sql.fetch("SELECT pg_advisory_xact_lock(hashtext('rollforward schema'))");
    }
    sql.createTableIfNotExists(COUNTERS).columns(COUNTER, AMOUNT).primaryKey(COUNTER).execute();
    Long stored =
        sql.select(AMOUNT).from(COUNTERS).where(COUNTER.eq(VERSION_COUNTER)).fetchOne(AMOUNT);
    if (stored != null) {
      return stored;
    }
    create(sql);
    sql.insertInto(COUNTERS).set(COUNTER, VERSION_COUNTER).set(AMOUNT, VERSION).execute();
    return VERSION;
  }

  private static void create(DSLContext sql) {
    sql.createTable(RUNS)
        .columns(ID, RUN_ID, TABLE_NAME, COMMAND, STARTED_AT, FINISHED_AT, FAILURE)
        .primaryKey(ID)
        .execute();
    sql.createIndex("runs_by_table").on(RUNS, TABLE_NAME, ID).execute();
    sql.createTable(LOADS)
        .columns(TABLE_NAME, DS, PARTITION_VERSION, ROWS, DUMP_FINISHED, EMPTY_START, RUN_ID)
        .primaryKey(TABLE_NAME, DS)
        .execute();
    sql.createTable(DAYS)
        .columns(
            TABLE_NAME, DS, PARTITION_VERSION, PREDECESSOR, LOG, SETTINGS, COUNTS, CHECKS, RUN_ID)
        .columns(LOG_RECORDS, STATISTICS, ARCHIVED, NEWS, COMMAND_DUE)
        .primaryKey(TABLE_NAME, DS)
        .execute();
    sql.createTable(SURVEYS)
        .columns(TABLE_NAME, DS, PARTITION_VERSION, SETTINGS, SURVEY, WHOLE_SURVEY, LATE_RECORDS)
        .primaryKey(TABLE_NAME, DS)
        .execute();
    sql.createTable(LEASES)
        .columns(TABLE_NAME, RUN_ID, COMMAND, HOST, PID, STARTED_AT, HEARTBEAT)
        .primaryKey(TABLE_NAME)
        .execute();
    sql.createTable(SCHEMAS).columns(TABLE_NAME, SOURCE_SCHEMA).primaryKey(TABLE_NAME).execute();
    Captures.createTable(sql);
    Outbox.createTable(sql);
    FolderPositions.createTable(sql);
    Watermarks.createTable(sql);
    ServiceState.createTables(sql);
    Heartbeats.createTable(sql);
    sql.createTable(INSTANCES)
        .columns(SUBMISSION, TABLE_NAME, INSTANCE_ID, SCRATCH_TABLE)
        .primaryKey(SUBMISSION)
        .execute();
    sql.createTable(POSITIONS)
        .columns(TABLE_NAME, TOPIC, SHARD, TOPIC_CREATED, NEXT_SEQUENCE, SHARD_FINISHED)
        .primaryKey(TABLE_NAME, TOPIC, SHARD)
        .execute();
    sql.createTable(REJECTS)
        .columns(ID, IDENTITY, REJECT_TABLE, COMMITTED, REJECTED_AT, DISMISSED_AT, ARRIVAL, REASON)
        .columns(FILE, LINE, ENCODING, CSV_HEADER, CSV_SEPARATOR, CSV_NULL, REJECT_TOPIC, RECORD)
        .primaryKey(ID)
        .unique(IDENTITY)
        .execute();
  }

  static <T> Field<T> required(String column, DataType<T> type) {
    return field(name(column), type.notNull());
  }

  static <T> Field<T> optional(String column, DataType<T> type) {
    return field(name(column), type.null_());
  }
}
