package dev.rollforward.report.mail;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.mail.Delivery.Status;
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
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to the mail server. */
final class SmtpConnection implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SmtpConnection.class);

  private final MailSettings settings;
  private final Session session;
  private final SMTPTransport transport;

  private SmtpConnection(MailSettings settings, Session session) {
    this.settings = settings;
    this.session = session;
    // Looking the transport up by name could find the ODPS SDK's old javax.mail.
    this.transport = new SMTPTransport(session, null);
  }

  /** Connects and logs in, or throws a {@link RollforwardException} with advice. */
  static SmtpConnection open(MailSettings settings) {
    Login login = settings.login();
    SmtpConnection connection =
        new SmtpConnection(settings, Session.getInstance(properties(settings)));
    try {
      connection.transport.connect(
          settings.host(),
          settings.port(),
          login == null ? null : login.user(),
          login == null ? null : login.password().get());
      return connection;
    } catch (MessagingException e) {
      // The cause is left out, because it quotes the server, which may echo the password.
      throw connection.failure(e);
    }
  }

  boolean isLoggedIn() {
    return settings.login() != null
        && (transport.supportsExtension("AUTH") || transport.supportsExtension("AUTH=LOGIN"));
  }

  Delivery send(MailMessage message, List<InternetAddress> recipients) {
    Address[] envelope = recipients.toArray(Address[]::new);
    try {
      transport.sendMessage(MimeMessages.of(message, settings, session), envelope);
      return new Delivery(Status.SENT, addresses(envelope), "");
    } catch (SendFailedException e) {
      return refusal(e);
    } catch (MessagingException e) {
      return new Delivery(Status.CONNECTION_FAILED, Set.of(), reasonOf(e));
    }
  }

  private Delivery refusal(SendFailedException error) {
    String byRecipient =
        ExceptionUtils.getThrowableList(error).stream()
            .filter(SMTPAddressFailedException.class::isInstance)
            .map(SMTPAddressFailedException.class::cast)
            .map(refused -> refused.getAddress().getAddress() + ": " + reasonOf(refused))
            .collect(joining("; "));
    Set<String> doneRecipients = addresses(error.getValidSentAddresses());
    if (!doneRecipients.isEmpty()) {
      doneRecipients.addAll(addresses(error.getInvalidAddresses()));
      return new Delivery(Status.PARTLY_SENT, doneRecipients, byRecipient);
    }
    if (error instanceof SMTPSendFailedException whole) {
      Status status =
          switch (whole.getReturnCode() / 100) {
            case 5 -> Status.REFUSED_PERMANENTLY;
            case 4 -> Status.REFUSED_TEMPORARILY;
            default -> Status.CONNECTION_FAILED;
          };
      return new Delivery(status, Set.of(), reasonOf(whole));
    }
    // When every recipient is refused, the settings are probably wrong. So none counts as done.
    boolean isPermanent = addresses(error.getValidUnsentAddresses()).isEmpty();
    return new Delivery(
        isPermanent ? Status.REFUSED_PERMANENTLY : Status.REFUSED_TEMPORARILY,
        Set.of(),
        byRecipient);
  }

  private RollforwardException failure(MessagingException error) {
    return new RollforwardException(
        "Cannot use the mail server %s:%s: %s.\n%s"
            .formatted(
                settings.host(), settings.port(), reasonOf(error), MailErrors.adviceFor(error)));
  }

  private String reasonOf(MessagingException error) {
    return MailErrors.printable(MailErrors.reasonOf(error), settings.login());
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
    if (settings.caFile() != null) {
      properties.put("mail.smtp.ssl.socketFactory", TrustStore.trustingOnly(settings.caFile()));
      // Otherwise a refused certificate would be checked again with Java's own authorities.
      properties.put("mail.smtp.socketFactory.fallback", "false");
    }
    properties.put("mail.smtp.sendpartial", "true");
    return properties;
  }

  @Override
  public void close() {
    try {
      transport.close();
    } catch (MessagingException e) {
      // The server has already answered for every message, so nothing is lost.
      LOG.debug("Cannot close the connection to the mail server: {}", reasonOf(e));
    }
  }
}
