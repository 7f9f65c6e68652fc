package dev.rollforward.report.nightly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.rollforward.ingest.source.SourceSettings;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportDraft;
import dev.rollforward.report.ReportPublisher;
import dev.rollforward.report.ReportSettings;
import dev.rollforward.report.nightly.MailPolicy.Fact;
import dev.rollforward.report.nightly.NightlyReport.Unreported;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the ledger, asks {@link MailPolicy}, and puts a report in the outbox if one is due. */
public final class NightlyReporter {
  private static final Logger log = LoggerFactory.getLogger(NightlyReporter.class);

  /** The lease makes only one of several services report. Its name is stored. */
  private static final String LEASE = "the report";

  private final Pipeline pipeline;
  private final Ledger ledger;
  private final ReportSettings settings;
  private final ReportPublisher publisher;

  public NightlyReporter(Pipeline pipeline, ReportSettings settings, ReportPublisher publisher) {
    this.pipeline = pipeline;
    this.ledger = pipeline.ledger();
    this.settings = settings;
    this.publisher = publisher;
  }

  /**
   * Returns whether it made a report.
   *
   * @param isLate whether a day's deadline has passed
   * @param cronFired whether the service has started, or a cron time has come, since the last
   *     report
   */
  public boolean reportIfDue(
      Day due, Predicate<Day> isLate, boolean mergesAreRunning, boolean cronFired) {
    try (Lease lease = pipeline.lease(LEASE, "report")) {
      ServiceState services = ledger.serviceState();
      Alerts alerts = new Alerts(progress(due), due, isLate, settings.rowValues());
      Map<String, List<Unreported>> unreported = unreportedDays();
      Instant lastSent =
          services.read(ServiceState.Note.REPORTED_AT).map(Instant::parse).orElse(Instant.EPOCH);

      Set<Fact> facts = EnumSet.allOf(Fact.class);
      facts.removeIf(
          fact ->
              !switch (fact) {
                case NIGHT_REPORTED ->
                    services
                        .read(ServiceState.Note.REPORTED_DAY)
                        .filter(day -> !Day.parse(day).isBefore(due))
                        .isPresent();
                case NIGHT_OVER -> alerts.nightIsOver();
                case MERGES_RUNNING -> mergesAreRunning;
                case PAST_DEADLINE -> isLate.test(due);
                case RECENTLY_SENT ->
                    Duration.between(lastSent, pipeline.clock().instant())
                            .abs()
                            .compareTo(MailPolicy.BETWEEN_ALERTS)
                        < 0;
                case CRON_FIRED -> cronFired;
                case HAS_ALERTS -> !alerts.isEmpty();
                case ALERTS_CHANGED ->
                    !alerts
                        .fingerprint()
                        .equals(services.read(ServiceState.Note.REPORTED_ALERTS).orElse(""));
                case UNREPORTED_DAY -> !unreported.isEmpty();
                case UNREPORTED_FAILURE ->
                    unreported.values().stream().flatMap(List::stream).anyMatch(Unreported::fails);
              });
      Optional<MailPolicy.Reason> reason = MailPolicy.reasonToSend(facts);
      log.debug(
          "Reason to report: {}, since {}.", reason.map(String::valueOf).orElse("none"), facts);
      reason.ifPresent(why -> report(lease, why, due, alerts, unreported));
      return reason.isPresent();
    }
  }

  private List<Alerts.TableProgress> progress(Day due) {
    Map<String, JobStatus> jobs = ledger.serviceState().jobStatuses();
    return pipeline.settings().tables().stream()
        .map(TableSettings::name)
        .map(
            table -> {
              Map<String, JobStatus> sources = new LinkedHashMap<>();
              for (SourceSettings source : pipeline.settings().sources()) {
                JobStatus status = jobs.get(source.sourceId());
                if (status != null && source.feeds(table)) {
                  sources.put(source.sourceId(), status);
                }
              }
              return new Alerts.TableProgress(
                  table, ledger.days().has(table, due), jobs.get(table), sources);
            })
        .toList();
  }

  /** Holds only the tables that have such days. */
  private Map<String, List<Unreported>> unreportedDays() {
    Set<String> withUnreported = ledger.notifications().tablesWithUnreportedDays();
    return pipeline.settings().tables().stream()
        .map(TableSettings::name)
        .filter(withUnreported::contains)
        .collect(
            toMap(
                table -> table,
                table -> {
                  NavigableMap<Day, String> reasons = ledger.notifications().unreported(table);
                  return ledger.days().of(table).values().stream()
                      .filter(built -> reasons.containsKey(built.day()))
                      .map(built -> new Unreported(built, requireNonNull(reasons.get(built.day()))))
                      .toList();
                }));
  }

  /**
   * The report is queued before anything is marked as reported, so a crash can repeat a report but
   * never lose one.
   */
  private void report(
      Lease lease,
      MailPolicy.Reason reason,
      Day due,
      Alerts alerts,
      Map<String, List<Unreported>> unreported) {
    ServiceState services = ledger.serviceState();
    NightlyReport nightly = new NightlyReport(new ReportDraft(pipeline, settings), due, alerts);
    for (TableSettings table : pipeline.settings().tables()) {
      nightly.addTable(
          table.name(),
          ledger.days().of(table.name()),
          unreported.getOrDefault(table.name(), List.of()));
    }
    SortedMap<String, Long> skipped = services.skipped();
    Report report = nightly.finish(skipped);
    lease.confirm();
    Optional<Path> page = publisher.save(report);
    publisher.addToOutbox(report);

    unreported.forEach(
        (table, days) ->
            ledger
                .notifications()
                .markReported(table, days.stream().map(Unreported::built).toList()));
    skipped.forEach((table, records) -> services.countSkipped(table, -records));
    services.write(ServiceState.Note.REPORTED_ALERTS, alerts.fingerprint());
    services.write(ServiceState.Note.REPORTED_AT, pipeline.clock().instant().toString());
    if (reason == MailPolicy.Reason.NIGHTLY) {
      services.write(ServiceState.Note.REPORTED_DAY, due.toString());
    }
    log.info("Reported: verdict={} {}", report.verdict(), page.map(Path::toString).orElse(""));
  }
}
