package dev.rollforward.report.mail;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.ledger.Outbox;
import dev.rollforward.ledger.Outbox.Claim;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.mail.Delivery.Outcome;
import jakarta.mail.internet.InternetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Empties the outbox. A fault of the mail server is noted, and never thrown. */
public final class MailSender {
  private static final Duration PATIENCE = Duration.ofDays(7);
  private static final int ANSWERS_BESIDE_RECIPIENTS = 30;
  private static final String STAYS = "It stays in the ledger, and is tried again later.";

  private final MailSettings settings;
  private final Outbox outbox;
  private final Consumer<String> notes;

  public MailSender(MailSettings settings, Outbox outbox, Consumer<String> notes) {
    this.settings = settings;
    this.outbox = outbox;
    this.notes = notes;
  }

  /** Connects and logs in, and sends nothing. Says what it saw, or throws with the remedy. */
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

  /** Tries each letter once, until the server fails. Throws only for a fault of the ledger. */
  public void sendAll() {
    // Longer than a conversation in which every answer takes as long as it may.
    Duration claimLength =
        settings.timeout().multipliedBy(ANSWERS_BESIDE_RECIPIENTS + (long) settings.to().size());
    for (String letterId : outbox.waiting()) {
      Optional<Claim> claim = outbox.claim(letterId, claimLength);
      if (claim.isPresent() && !send(claim.get())) {
        return;
      }
    }
  }

  /** Tries a letter that is in no outbox, and returns whether anyone has it. */
  public boolean sendUnstored(MailMessage letter) {
    try (SmtpConnection connection = SmtpConnection.open(settings)) {
      return !connection.send(letter, settings.to()).settled().isEmpty();
    } catch (RollforwardException e) {
      notes.accept(e.getMessage());
      return false;
    }
  }

  /** Returns whether the server is worth trying with the next letter. */
  private boolean send(Claim claim) {
    List<InternetAddress> recipients =
        settings.to().stream().filter(to -> !claim.settled().contains(to.getAddress())).toList();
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
      Delivery delivery = connection.send(claim.letter(), recipients);
      settle(claim, delivery, delivery.settled().size() == recipients.size());
      return delivery.outcome() != Outcome.BROKEN;
    }
  }

  private void settle(Claim claim, Delivery delivery, boolean allAreSettled) {
    boolean givenUp =
        delivery.outcome() == Outcome.REFUSED_FOR_GOOD && claim.age().compareTo(PATIENCE) > 0;
    if (allAreSettled || givenUp) {
      outbox.remove(claim);
    } else {
      outbox.postpone(claim, delivery.settled());
    }
    String advice =
        switch (delivery.outcome()) {
          case SENT -> null;
          case PARTLY_SENT ->
              allAreSettled
                  ? "The other recipients have it. Check mail.to."
                  : "The other recipients have it. Those refused only for now are tried again"
                      + " later.";
          case REFUSED_FOR_GOOD ->
              "Check mail.from, mail.to and the login. "
                  + (givenUp
                      ? "It is over %s days old, and is not tried again."
                          .formatted(PATIENCE.toDays())
                      : STAYS);
          case REFUSED_FOR_NOW, BROKEN -> STAYS;
        };
    if (advice != null) {
      notes.accept(
          "Cannot mail \"%s\" through %s:%s: %s.\n%s"
              .formatted(
                  claim.letter().subject(),
                  settings.host(),
                  settings.port(),
                  delivery.problem(),
                  advice));
    }
  }
}
