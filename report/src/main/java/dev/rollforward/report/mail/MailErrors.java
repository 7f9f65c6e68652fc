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
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Explains a mail server's errors to the user. */
final class MailErrors {
  private MailErrors() {}

  /** The server's answer to a refused message or recipient, or else the innermost message. */
  static String reasonOf(Throwable error) {
    Throwable source =
        error instanceof SendFailedException ? error : ExceptionUtils.getRootCause(error);
    return source instanceof UnknownHostException
        ? "no host has that name"
        : Objects.toString(source.getMessage(), source.toString());
  }

  /** Puts a server's answer on one line, and hides the password, which a server may echo. */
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
  static String adviceFor(Throwable error) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(error);
    if (error instanceof AuthenticationFailedException) {
      return "Check mail.user and mail.password.";
    }
    if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
      return "Its certificate was refused. It must be valid and name mail.host. For a private"
          + " authority, set mail.ca-file.";
    }
    if (causes.stream().anyMatch(SSLException.class::isInstance)
        || String.valueOf(error.getMessage()).contains("STARTTLS")) {
      return "Check that mail.security fits mail.port: usually starttls on 587, and tls on 465.";
    }
    if (causes.stream().anyMatch(SocketTimeoutException.class::isInstance)) {
      return "Check mail.host, mail.port, mail.security and the firewall, or raise mail.timeout.";
    }
    return "Check mail.host and mail.port, and that the server is running.";
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
