package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.UnsupportedEncodingException;
import java.time.Duration;
import java.util.stream.Stream;

/** Settings for a mail server that a test runs. */
public final class MailTestSettings {
  private MailTestSettings() {}

  public static MailSettings unencrypted(int port, Duration timeout, String from, String... to) {
    return new MailSettings(
        "127.0.0.1",
        port,
        MailSettings.Security.NONE,
        null,
        null,
        timeout,
        address(from),
        Stream.of(to).map(MailTestSettings::address).toList());
  }

  static InternetAddress address(String text) {
    try {
      InternetAddress parsed = new InternetAddress(text);
      return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), UTF_8.name());
    } catch (AddressException | UnsupportedEncodingException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
