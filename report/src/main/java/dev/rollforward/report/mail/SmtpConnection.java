package dev.rollforward.report.mail;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.mail.Delivery.Outcome;
import dev.rollforward.report.mail.MailSettings.Login;
import dev.rollforward.report.mail.MailSettings.Security;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** One conversation with the mail server. */
final class SmtpConnection implements AutoCloseable {
  private final MailSettings settings;
  private final Session session;
  private final SMTPTransport transport;

  private SmtpConnection(MailSettings settings) {
    this.settings = settings;
    this.session = Session.getInstance(properties(settings));
    // Not looked up by name, which could find the ODPS SDK's old javax.mail.
    this.transport = new SMTPTransport(session, null);
  }

  /** Connects and logs in, or throws a {@link RollforwardException} with the remedy. */
  static SmtpConnection open(MailSettings settings) {
    Login login = settings.login();
    SmtpConnection connection = new SmtpConnection(settings);
    try {
      connection.transport.connect(
          settings.host(),
          settings.port(),
          login == null ? null : login.user(),
          login == null ? null : login.password().get());
      return connection;
    } catch (MessagingException e) {
      // Without its cause, whose message is the server's own and may echo the password.
      throw connection.failure(e);
    }
  }

  boolean isLoggedIn() {
    return settings.login() != null
        && (transport.supportsExtension("AUTH") || transport.supportsExtension("AUTH=LOGIN"));
  }

  Delivery send(MailMessage letter, List<InternetAddress> recipients) {
    Address[] envelope = recipients.toArray(Address[]::new);
    try {
      transport.sendMessage(MimeLetter.of(letter, settings, session), envelope);
      return new Delivery(Outcome.SENT, addresses(envelope), "");
    } catch (SendFailedException e) {
      return refusal(e);
    } catch (MessagingException e) {
      return new Delivery(Outcome.BROKEN, Set.of(), reasonOf(e));
    }
  }

  private Delivery refusal(SendFailedException fault) {
    String byRecipient =
        Faults.chainOf(fault).stream()
            .filter(SMTPAddressFailedException.class::isInstance)
            .map(SMTPAddressFailedException.class::cast)
            .map(refused -> refused.getAddress().getAddress() + ": " + reasonOf(refused))
            .collect(joining("; "));
    Set<String> settled = addresses(fault.getValidSentAddresses());
    if (!settled.isEmpty()) {
      settled.addAll(addresses(fault.getInvalidAddresses()));
      return new Delivery(Outcome.PARTLY_SENT, settled, byRecipient);
    }
    if (fault instanceof SMTPSendFailedException whole) {
      Outcome outcome =
          switch (whole.getReturnCode() / 100) {
            case 5 -> Outcome.REFUSED_FOR_GOOD;
            case 4 -> Outcome.REFUSED_FOR_NOW;
            default -> Outcome.BROKEN;
          };
      return new Delivery(outcome, Set.of(), reasonOf(whole));
    }
    // Nobody is settled: when all are refused, the fault is likely in the settings.
    boolean forGood = addresses(fault.getValidUnsentAddresses()).isEmpty();
    return new Delivery(
        forGood ? Outcome.REFUSED_FOR_GOOD : Outcome.REFUSED_FOR_NOW, Set.of(), byRecipient);
  }

  private RollforwardException failure(MessagingException fault) {
    return new RollforwardException(
        "Cannot use the mail server %s:%s: %s.\n%s"
            .formatted(settings.host(), settings.port(), reasonOf(fault), Faults.remedyFor(fault)));
  }

  private String reasonOf(MessagingException fault) {
    return Faults.printable(Faults.reasonOf(fault), settings.login());
  }

  private static Set<String> addresses(Address @Nullable [] addresses) {
    return Stream.ofNullable(addresses)
        .flatMap(Arrays::stream)
        .map(address -> ((InternetAddress) address).getAddress())
        .collect(toCollection(HashSet::new));
  }

  private static Properties properties(MailSettings settings) {
    Properties properties = new Properties();
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      properties.put("mail.smtp." + timeout, Long.toString(settings.timeout().toMillis()));
    }
    String startTls = Boolean.toString(settings.security() == Security.STARTTLS);
    properties.put("mail.smtp.starttls.enable", startTls);
    properties.put("mail.smtp.starttls.required", startTls);
    properties.put("mail.smtp.ssl.enable", Boolean.toString(settings.security() == Security.TLS));
    properties.put("mail.smtp.ssl.checkserveridentity", "true");
    if (settings.authorities() != null) {
      properties.put(
          "mail.smtp.ssl.socketFactory", TrustStore.trustingOnly(settings.authorities()));
      // Or else a refused certificate would get a second chance with Java's own authorities.
      properties.put("mail.smtp.socketFactory.fallback", "false");
    }
    properties.put("mail.smtp.sendpartial", "true");
    return properties;
  }

  @Override
  public void close() {
    try {
      transport.close();
    } catch (MessagingException ignored) {
      // The server has already answered for every letter.
    }
  }
}
