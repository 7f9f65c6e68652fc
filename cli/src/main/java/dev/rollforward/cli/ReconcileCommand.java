package dev.rollforward.cli;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.check.Continuity;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.merge.check.RowBalance;
import dev.rollforward.merge.check.SourceRows;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Reconciler;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportPublisher;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Scratch;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reconcile",
    header = "Report whether a day is right, and where it is not.",
    description =
        "Shows the checks of the day's merge, and compares the day with GoldenGate's statistics and"
            + " with a dump. Exits 3 if a check fails.",
    footerHeading = Action.EXAMPLES,
    footer = {
      "  rollforward reconcile --ds 20161206 --stats extract.txt --stats replicat.txt",
      "  rollforward reconcile orders --ds 20161206 --against dump.csv --json",
      "  rollforward reconcile --mail"
    })
final class ReconcileCommand extends Action {
  @Parameters(paramLabel = "TABLE", description = "Default: all.")
  private List<String> tableNames = new ArrayList<>();

  @Option(names = "--ds", paramLabel = "DAY", description = "Default: yesterday.")
  private @Nullable Day chosenDay;

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      description = "GoldenGate's STATS output, or its Microservices JSON. Repeatable, and kept.")
  private List<Path> captures = new ArrayList<>();

  @Option(
      names = "--against",
      paramLabel = "DUMP",
      description =
          "The source table at the end of the day, in any format that load reads. Repeatable for a"
              + " dump in parts.")
  private List<Path> dump = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(names = "--mail", description = "Also mail the report.")
  private boolean mail;

  @Mixin private DumpOptions dumpOptions;

  @Override
  int run(Workspace workspace) {
    List<TableSettings> tables = workspace.settings().select(tableNames);
    Day day =
        chosenDay == null
            ? workspace.today().previous()
            : notInFuture(workspace, "--ds", chosenDay);
    if (!dump.isEmpty() && tables.size() > 1) {
      throw wrong(
          "--against compares one table. Name it, as in: rollforward reconcile TABLE --against"
              + " DUMP");
    }
    Reports.requireMail(workspace, mail);
    SourceCounts sourceCounts = workspace.sourceCounts();
    sourceCounts.addFiles(captures);
    sourceCounts.collect(false);

    ReportDraft draft = new ReportDraft(workspace.settings(), workspace.ledger());
    for (TableSettings table : tables) {
      try {
        reconcile(workspace, sourceCounts, table, day, draft);
      } catch (RollforwardException e) {
        if (tables.size() == 1 && !mail) {
          throw e;
        }
        draft.addFailure(table.name(), day, e);
      }
    }
    Report report = draft.finish(main().host().clock().instant());
    ReportPublisher desk = workspace.reportDesk();
    console()
        .resultWriter()
        .println((json ? desk.json(report) : desk.text(report)).stripTrailing());
    boolean delivered = Reports.deliver(workspace, console(), report, mail);
    return delivered ? ExitStatus.done(report.verdict() == CheckStatus.FAIL) : ExitStatus.FAILED;
  }

  private void reconcile(
      Workspace workspace,
      SourceCounts sourceCounts,
      TableSettings table,
      Day day,
      ReportDraft draft) {
    TableState state = workspace.state(table);
    Optional<BuiltDay> built = state.builtDay(day);
    Optional<Partition> rows = state.rowsOf(day);
    if (rows.isEmpty() && (built.isEmpty() || !dump.isEmpty())) {
      throw new RollforwardException(
          "Cannot reconcile %s for %s: that day has no snapshot or load.\n%s"
              .formatted(table.name(), day, state.remedyForMissing(day)));
    }
    Optional<Check> compared =
        rows.filter(unused -> !dump.isEmpty()).map(snapshot -> compare(workspace, table, snapshot));
    List<Check> checks = new ArrayList<>();
    state.staleDays().stream()
        .filter(stale -> stale.day().equals(day))
        .forEach(
            stale ->
                checks.add(ReportDraft.failure("the snapshot is stale, since " + stale.reason())));
    Counts counts;
    if (built.isPresent()) {
      Reconciler reconciler =
          new Reconciler(workspace.warehouse(), workspace.ledger(), sourceCounts, table, state);
      BuiltDay refreshed = reconciler.refresh(built.get());
      checks.addAll(
          compared.map(check -> reconciler.keep(refreshed, check)).orElse(refreshed).checks());
      counts = refreshed.counts();
    } else {
      String reason =
          state.loadDays().contains(day)
              ? Check.DAY_IS_A_LOAD
              : "the ledger has no record of the day";
      Stream.of(RowBalance.NAME, Continuity.NAME, RejectsCheck.NAME, SourceCounts.NAME)
          .forEach(name -> checks.add(Check.notChecked(name, reason)));
      compared.ifPresent(checks::add);
      long rowCount = countRows(workspace.warehouse(), table, rows.orElseThrow());
      counts = new Counts(0, 0, 0, 0, 0, rowCount, rowCount);
    }
    if (checks.stream().noneMatch(check -> check.name().equals(SourceRows.NAME))) {
      checks.add(Check.notChecked(SourceRows.NAME, "no dump was given with --against"));
    }
    draft.add(table.name(), day, counts, checks);
  }

  private Check compare(Workspace workspace, TableSettings table, Partition snapshot) {
    Warehouse warehouse = workspace.warehouse();
    Scratch scratch = Scratch.unique(table.table());
    try (Session session = warehouse.openSession()) {
      long rows =
          new Loader(warehouse, table.table(), dumpOptions.reader(workspace, table, console()))
              .stage(session, scratch, dump.stream().map(InputFile::new).toList());
      return SourceRows.compare(session, warehouse.dialect(), scratch, rows, snapshot);
    } catch (BadInputException e) {
      throw new BadInputException(
          "Cannot compare %s with the dump: %s.\nNothing was compared."
              .formatted(table.name(), e.getMessage()),
          e);
    }
  }

  private static long countRows(Warehouse warehouse, TableSettings table, Partition snapshot) {
    try (Session session = warehouse.openSession()) {
      return new RowBalance(
              session,
              new ChangeStatements(warehouse.dialect(), Scratch.unique(table.table())),
              snapshot)
          .rowsIn(snapshot);
    }
  }
}
