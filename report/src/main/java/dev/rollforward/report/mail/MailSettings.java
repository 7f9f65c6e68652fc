package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.model.SafeText;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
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

  /**
   * Parses one address, or throws an {@link IllegalArgumentException} that says how to write it.
   */
  public static InternetAddress address(String text) {
    String problem =
        "'%s' is not one mail address. Write it as ops@example.com or \"Ops <ops@example.com>\", and several as a list"
            .formatted(SafeText.printable(text));
    try {
      InternetAddress parsed = new InternetAddress(text, true);
      if (text.chars().anyMatch(Character::isISOControl)
          || parsed.isGroup()
          || !parsed.getAddress().matches("[!-~]+")) {
        throw new IllegalArgumentException(problem);
      }
      // The address is built again, so that a name that is not ASCII is encoded for the header.
      return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name());
    } catch (AddressException | UnsupportedEncodingException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }
}
