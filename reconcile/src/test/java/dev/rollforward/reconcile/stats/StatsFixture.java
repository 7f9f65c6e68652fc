package dev.rollforward.reconcile.stats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.reconcile.program.Program;
import dev.rollforward.warehouse.ValueLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The table SHOP.ITEMS, a ledger and a log. The day under test is the 10th of March 2021. */
abstract class StatsFixture {
  static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  static final Day DAY = Day.parse("20210310");
  static final String STARTED = "06 08:00:00";
  static final String MIDNIGHT = "10 00:00:00";
  static final String EVENING = "10 23:59:50";

  @TempDir Path folder;
  final FakeLog log = new FakeLog();
  final List<String> notes = new ArrayList<>();
  Ledger ledger;
  SourceCounts counts;
  SourceTable items;
  private int files;

  @BeforeEach
  void open() {
    ledger =
        Ledger.open(
            LedgerAddress.ofFile(folder.resolve("ledger.db")),
            Clock.fixed(at("11 01:30:00"), ZONE));
    configure(stats -> {});
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  /** The settings that a test can change, with their defaults. */
  static final class Options {
    @Nullable Path folder;
    List<String> command = List.of();
    Duration timeout = Duration.ofMinutes(2);
    ZoneId hostZone = ZONE;
    Duration lag = Duration.ofMinutes(1);
    Duration reach = Duration.ofDays(7);
    Set<String> ignored = Set.of();
    @Nullable Charset encoding;
    String sourceTable = "shop.items";
    Instant now = at("11 01:30:00");
  }

  void configure(Consumer<Options> change) {
    Options options = new Options();
    change.accept(options);
    List<Column> columns = List.of(new Column("id", ColumnType.BIGINT));
    items =
        new SourceTable(
            new Table("items", columns, columns),
            options.sourceTable,
            new BusinessCalendar(ZONE, ZONE),
            List.of("id"),
            List.of(),
            ValueLimits.NONE);
    Program command =
        options.command.isEmpty()
            ? null
            : new Program("stats.command", options.command, folder, options.timeout);
    StatsSettings settings =
        new StatsSettings(
            options.folder,
            command,
            options.hostZone,
            options.lag,
            options.reach,
            options.ignored,
            options.encoding);
    counts =
        new SourceCounts(settings, ledger.captures(), Clock.fixed(options.now, ZONE), notes::add);
  }

  static Instant at(String time) {
    return LocalDateTime.parse(Printout.full(time).replace(' ', 'T')).atZone(ZONE).toInstant();
  }

  void logged(String time, String operations) {
    log.add(at(time), operations);
  }

  Path write(String name, Object text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void give(Object... captures) {
    counts.addFiles(
        Stream.of(captures).map(text -> write("stats" + files++ + ".txt", text)).toList());
  }

  /** The summary and the samples of the day's check, which must have this status. */
  String expect(CheckStatus status) {
    return expect(DAY, status);
  }

  String expect(Day day, CheckStatus status) {
    int queries = log.queries();
    Check check = counts.check(items, day, log, 0);
    String text =
        check.summary() + check.samples().stream().map(sample -> "\n" + sample).collect(joining());
    assertThat(check.status()).as(text).isEqualTo(status);
    assertThat(check.summary()).doesNotContain("\n");
    assertThat(log.queries() - queries).isLessThanOrEqualTo(1);
    return text;
  }

  static Printout extractOfTheDay(long inserts, long updates, long deletes) {
    return Printout.extract("EXT", EVENING)
        .items()
        .total(STARTED, 500 + inserts, 300 + updates, 20 + deletes)
        .daily(MIDNIGHT, inserts, updates, deletes);
  }

  static Printout replicatOfTheDay(long inserts, long updates, long deletes) {
    return Printout.replicat("REP", "10 23:59:57")
        .table("PDB.\"Shop\".Items", "PDB.\"Shop\".Items")
        .daily(MIDNIGHT, inserts, updates, deletes);
  }
}
