package dev.rollforward.report.mail;

import jakarta.mail.internet.InternetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mail} section.
 *
 * @param caFile a PEM file of the certificates to trust, instead of Java's own
 * @param timeout for connecting, and for each answer of the server
 */
public record MailSettings(
    String host,
    int port,
    Security security,
    @Nullable Path caFile,
    @Nullable Login login,
    Duration timeout,
    InternetAddress from,
    List<InternetAddress> to) {

  public enum Security {
    NONE(25),
    STARTTLS(587),
    TLS(465);

    private final int usualPort;

    Security(int usualPort) {
      this.usualPort = usualPort;
    }

    public int usualPort() {
      return usualPort;
    }
  }

  /**
   * An account on the mail server.
   *
   * @param password read when it is needed, so that only mail needs its variable to be set
   */
  public record Login(String user, Supplier<String> password) {}
}
