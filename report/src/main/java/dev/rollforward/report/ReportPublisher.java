package dev.rollforward.report;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.ledger.Outbox;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.mail.MailSender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows, saves and mails reports. A report that cannot be saved or mailed never fails a run. */
public final class ReportPublisher {
  private final ReportSettings settings;
  private final ReportFolder folder;
  private final Outbox outbox;
  private final Consumer<String> notes;
  private final @Nullable MailSender sender;

  public ReportPublisher(
      ReportSettings settings, Path home, Outbox outbox, Consumer<String> notes) {
    this.settings = settings;
    this.folder = new ReportFolder(home.resolve("reports"));
    this.outbox = outbox;
    this.notes = notes;
    this.sender = settings.mail() == null ? null : new MailSender(settings.mail(), outbox, notes);
  }

  public String text(Report report) {
    return ReportText.of(digest(report));
  }

  public String json(Report report) {
    return ReportJson.of(report, settings.rowValues());
  }

  /** Writes the page, with the JSON beside it. If that fails, notes why and returns empty. */
  public Optional<Path> save(Report report) {
    // Old reports go first, because that may free the disk space for this one.
    deleteExpired(report);
    try {
      return Optional.of(folder.save(report, ReportPage.of(digest(report)), json(report)));
    } catch (IOException e) {
      noteFolderError("save the report", e);
      return Optional.empty();
    }
  }

  public boolean canMail() {
    return sender != null;
  }

  /**
   * Puts the report in the outbox, then tries to send all that is there.
   *
   * @return whether this one has left the outbox; if not, it is sent later
   */
  public boolean mail(Report report) {

    if (sender == null) {
      notes.accept(
          "Cannot mail the report: the settings have no mail section.\n"
              + "Add one, as in mail: {host: smtp.example.com, from: merge@example.com, to:"
              + " [ops@example.com]}");
      return false;
    }
    MailMessage message = message(report);
    try {
      outbox.add(message);
      sender.sendAll();
      return !outbox.waiting().contains(message.id());
    } catch (RollforwardException e) {
      notes.accept("The report may not have been mailed. " + e.getMessage());
      return false;
    }
  }

  /** Puts the report in the outbox, if mail is set up. Throws if the ledger fails. */
  public void addToOutbox(Report report) {
    if (canMail()) {
      outbox.add(message(report));
    }
  }

  /** Mails a report without the outbox, for when the ledger is down. Returns false if it failed. */
  public boolean mailUnstored(Report report) {

    return sender == null || sender.sendUnstored(message(report));
  }

  /** Retries the outbox, and returns how many reports are left. Throws only if the ledger fails. */
  public int sendUnsent() {

    if (sender != null) {
      sender.sendAll();
    }
    return outbox.unsent();
  }

  /** Connects and logs in, and sends nothing. Empty if no mail is set up. */
  public static Optional<Diagnosis> checkMail(ReportSettings settings) {
    return Optional.ofNullable(settings.mail())
        .map(mail -> Diagnosis.of("mail", () -> MailSender.test(mail)));
  }

  private Digest digest(Report report) {
    return Digest.of(report, settings.rowValues());
  }

  private MailMessage message(Report report) {
    Digest digest = digest(report);
    return new MailMessage(
        UUID.randomUUID().toString(),
        report.createdAt().atZone(report.zone()).toOffsetDateTime(),
        "[rollforward] " + digest.headline().line(),
        ReportText.of(digest) + "\n",
        ReportPage.forMail(digest),
        SampleSheet.of(report, settings.rowValues()));
  }

  private void deleteExpired(Report newest) {
    Duration keep = settings.keep();
    if (keep != null && Files.isDirectory(folder.path())) {
      try {
        folder.deleteBefore(newest.createdAt().minus(keep).atZone(newest.zone()));
      } catch (IOException e) {
        noteFolderError("delete old reports", e);
      }
    }
  }

  private void noteFolderError(String action, IOException error) {
    notes.accept(
        "Cannot %s in %s: %s.\nThe snapshots are not affected. Check the disk's free space and the folder's permissions."
            .formatted(action, folder.path(), RollforwardException.reasonOf(error)));
  }
}
