package dev.rollforward.report.mail;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.ledger.Outbox;
import dev.rollforward.ledger.Outbox.Claim;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.mail.Delivery.Status;
import jakarta.mail.internet.InternetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Sends the outbox's messages. An error of the mail server is noted, and never thrown. */
public final class MailSender {
  private static final Duration GIVE_UP_AFTER = Duration.ofDays(7);
  private static final int ANSWERS_PER_MESSAGE = 30;
  private static final String TRIED_AGAIN = "It stays in the ledger, and is tried again later.";

  private final MailSettings settings;
  private final Outbox outbox;
  private final Consumer<String> notes;

  public MailSender(MailSettings settings, Outbox outbox, Consumer<String> notes) {
    this.settings = settings;
    this.outbox = outbox;
    this.notes = notes;
  }

  /** Connects and logs in, but sends nothing. Describes the connection, or throws with advice. */
  public static String test(MailSettings settings) {
    try (SmtpConnection connection = SmtpConnection.open(settings)) {
      return "connected to %s:%s %s, %s"
          .formatted(
              settings.host(),
              settings.port(),
              settings.security() == MailSettings.Security.NONE
                  ? "unencrypted"
                  : "with " + settings.security(),
              connection.isLoggedIn() ? "and logged in" : "without a login");
    }
  }

  /** Tries each message once, until the connection fails. Throws only if the ledger fails. */
  public void sendAll() {
    // The claim must last even if every answer of the server takes the whole timeout.
    Duration claimLength =
        settings.timeout().multipliedBy(ANSWERS_PER_MESSAGE + (long) settings.to().size());
    for (String messageId : outbox.waiting()) {
      Optional<Claim> claim = outbox.claim(messageId, claimLength);
      if (claim.isPresent() && !send(claim.get())) {
        return;
      }
    }
  }

  /** Tries a message that is not in the outbox, and returns whether any recipient got it. */
  public boolean sendUnstored(MailMessage message) {
    try (SmtpConnection connection = SmtpConnection.open(settings)) {
      return !connection.send(message, settings.to()).doneRecipients().isEmpty();
    } catch (RollforwardException e) {
      notes.accept(e.getMessage());
      return false;
    }
  }

  /** Returns whether the server is worth trying with the next message. */
  private boolean send(Claim claim) {
    List<InternetAddress> recipients =
        settings.to().stream()
            .filter(to -> !claim.doneRecipients().contains(to.getAddress()))
            .toList();
    if (recipients.isEmpty()) {
      outbox.remove(claim);
      return true;
    }
    SmtpConnection connection;
    try {
      connection = SmtpConnection.open(settings);
    } catch (RollforwardException e) {
      outbox.release(claim);
      notes.accept(
          "%s\nUnsent reports stay in the ledger (%s now), and are tried again later."
              .formatted(e.getMessage(), outbox.unsent()));
      return false;
    }
    try (connection) {
      Delivery delivery = connection.send(claim.message(), recipients);
      recordDelivery(claim, delivery, delivery.doneRecipients().size() == recipients.size());
      return delivery.status() != Status.CONNECTION_FAILED;
    }
  }

  private void recordDelivery(Claim claim, Delivery delivery, boolean allAreDone) {
    boolean givenUp =
        delivery.status() == Status.REFUSED_PERMANENTLY && claim.age().compareTo(GIVE_UP_AFTER) > 0;
    if (allAreDone || givenUp) {
      outbox.remove(claim);
    } else {
      outbox.postpone(claim, delivery.doneRecipients());
    }
    String advice =
        switch (delivery.status()) {
          case SENT -> null;
          case PARTLY_SENT ->
              allAreDone
                  ? "The other recipients have it. Check mail.to."
                  : "The other recipients have it. Those refused only for now are tried again"
                      + " later.";
          case REFUSED_PERMANENTLY ->
              "Check mail.from, mail.to and the login. "
                  + (givenUp
                      ? "It is over %s days old, and is not tried again."
                          .formatted(GIVE_UP_AFTER.toDays())
                      : TRIED_AGAIN);
          case REFUSED_TEMPORARILY, CONNECTION_FAILED -> TRIED_AGAIN;
        };
    if (advice != null) {
      notes.accept(
          "Cannot mail \"%s\" through %s:%s: %s.\n%s"
              .formatted(
                  claim.message().subject(),
                  settings.host(),
                  settings.port(),
                  delivery.problem(),
                  advice));
    }
  }
}
