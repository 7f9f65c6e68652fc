package dev.rollforward.cli;

import dev.rollforward.model.SettingsException;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportDraft;
import dev.rollforward.report.ReportPublisher;

/** The report of one command, which is saved and, with {@code --mail}, mailed. */
record CommandReport(
    ReportDraft draft, ReportPublisher publisher, Console console, boolean byMail) {
  /** Refuses {@code --mail} without mail settings before any work is done. */
  static CommandReport begin(Workspace workspace, Console console, boolean byMail) {
    ReportPublisher publisher = workspace.reportPublisher();
    if (byMail && !publisher.canMail()) {
      throw new SettingsException(
          "Cannot use --mail: %s has no mail section. Add one, as in mail: {host: smtp.example.com, from: merge@example.com, to: [ops@example.com]}."
              .formatted(workspace.settings().file()));
    }
    return new CommandReport(
        new ReportDraft(workspace.pipeline(), workspace.settings().report()),
        publisher,
        console,
        byMail);
  }

  /**
   * Also sends earlier reports that are waiting. Returns false if this one could not be mailed yet.
   */
  boolean deliver(Report report) {
    publisher.save(report).ifPresent(page -> console.message("Report: " + page));
    if (byMail) {
      return publisher.mail(report);
    }
    publisher.sendUnsent();
    return true;
  }
}
