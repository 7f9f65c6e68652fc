package dev.rollforward.cli;

import dev.rollforward.model.SettingsException;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportPublisher;

/** Saves and mails the report of one command. */
final class Reports {
  private Reports() {}

  /** Refuses before any work is done, so that a wish for mail is never ignored. */
  static void requireMail(Workspace workspace, boolean wanted) {
    if (wanted && !workspace.reportDesk().canMail()) {
      throw new SettingsException(
          "Cannot use --mail: %s has no mail section. Add one, as in mail: {host: smtp.example.com, from: merge@example.com, to: [ops@example.com]}."
              .formatted(workspace.settings().file()));
    }
  }

  /** Returns false if mail was wanted and has to wait. Earlier reports that waited go out too. */
  static boolean deliver(Workspace workspace, Console console, Report report, boolean byMail) {
    ReportPublisher desk = workspace.reportDesk();
    desk.save(report).ifPresent(page -> console.message("Report: " + page));
    if (!byMail) {
      desk.sendUnsent();
      return true;
    }
    return desk.mail(report);
  }
}
