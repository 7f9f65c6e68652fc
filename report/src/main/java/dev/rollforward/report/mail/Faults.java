package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.model.SafeText;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.SendFailedException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Puts what went wrong with a mail server into words. */
final class Faults {
  private Faults() {}

  static List<Throwable> chainOf(Throwable fault) {
    return Stream.iterate(fault, Objects::nonNull, Throwable::getCause).toList();
  }

  /** The server's answer to a refused letter or recipient, or else the innermost message. */
  static String reasonOf(Throwable fault) {
    List<Throwable> chain = chainOf(fault);
    Throwable source = fault instanceof SendFailedException ? fault : chain.get(chain.size() - 1);
    return source instanceof UnknownHostException
        ? "no host has that name"
        : Objects.toString(source.getMessage(), source.toString());
  }

  /** A server's words on one line, without the password, which a server may echo. */
  static String printable(String answer, MailSettings.@Nullable Login login) {
    String reason = answer;
    if (login != null) {
      String password = login.password().get();
      String plainLogin = "\0" + login.user() + "\0" + password;
      // Angus Mail reads an answer byte by byte.
      String asReceived = new String(password.getBytes(UTF_8), ISO_8859_1);
      for (String secret :
          List.of(
              base64(login.user() + plainLogin),
              base64(plainLogin),
              base64(password),
              asReceived,
              password)) {
        reason = reason.replace(secret, "***");
      }
    }
    return SafeText.printable(reason.strip().replaceAll("\\s+", " ").replaceAll("\\.$", ""));
  }

  /** What to do about a failure to connect or to log in. */
  static String remedyFor(Throwable fault) {
    List<Throwable> chain = chainOf(fault);
    if (fault instanceof AuthenticationFailedException) {
      return "Check mail.user and mail.password.";
    }
    if (chain.stream().anyMatch(CertificateException.class::isInstance)) {
      return "Its certificate was refused. It must be valid and name mail.host. For a private"
          + " authority, set mail.ca-file.";
    }
    if (chain.stream().anyMatch(SSLException.class::isInstance)
        || String.valueOf(fault.getMessage()).contains("STARTTLS")) {
      return "Check that mail.security fits mail.port: usually starttls on 587, and tls on 465.";
    }
    if (chain.stream().anyMatch(SocketTimeoutException.class::isInstance)) {
      return "Check mail.host, mail.port, mail.security and the firewall, or raise mail.timeout.";
    }
    return "Check mail.host and mail.port, and that the server is running.";
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
