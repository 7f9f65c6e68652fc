package dev.rollforward.cli.settings;

import static dev.rollforward.cli.settings.Spellings.oneOf;

import dev.rollforward.report.mail.MailSettings;
import dev.rollforward.report.mail.MailSettings.Login;
import dev.rollforward.report.mail.MailSettings.Security;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the {@code mail} section. */
final class MailSection {
  private static final Duration LONGEST_TIMEOUT = Duration.ofMinutes(10);

  private static final Map<String, Security> SECURITIES =
      Map.of("none", Security.NONE, "starttls", Security.STARTTLS, "tls", Security.TLS);

  private MailSection() {}

  static MailSettings read(Setting section) {
    section.withKeys(
        "host", "port", "security", "ca-file", "user", "password", "timeout", "from", "to");
    Security security = section.optional("security", oneOf(SECURITIES)).orElse(Security.STARTTLS);
    if (security == Security.NONE) {
      refuseUnencrypted(section, "password", "it would cross the network unencrypted");
      refuseUnencrypted(section, "ca-file", "no certificate would be checked");
    }
    return new MailSettings(
        section.required("host", "smtp.example.com").as(MailSection::host),
        section.optional("port", MailSection::port).orElse(security.usualPort()),
        security,
        section.optional("ca-file").map(Setting::asPath).orElse(null),
        login(section),
        section.optional("timeout", MailSection::timeout).orElse(Duration.ofSeconds(20)),
        section.required("from", "merge@example.com").as(MailSettings::address),
        recipients(section.required("to", "[ops@example.com]"))
            .asList(MailSettings::address)
            .stream()
            .distinct()
            .toList());
  }

  private static void refuseUnencrypted(Setting section, String key, String reason) {
    Setting setting = section.optional(key).orElse(null);
    if (setting != null) {
      throw setting.error("with security: none, " + reason + ". Use security: starttls or tls");
    }
  }

  private static @Nullable Login login(Setting section) {
    if (section.optional("user").isEmpty() && section.optional("password").isEmpty()) {
      return null;
    }
    return new Login(
        section.required("user", "merge@example.com").text(),
        section.required("password", "${MAIL_PASSWORD}")::text);
  }

  private static Setting recipients(Setting list) {
    if (list.items().isEmpty()) {
      throw list.error("list at least one address");
    }
    return list;
  }

  private static String host(String text) {
    // The message does not repeat the text, because a URL may hold a login.
    if (!text.matches("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
      throw new IllegalArgumentException(
          "write only the server's name or address, as in smtp.example.com. The port has a key of"
              + " its own");
    }
    return text;
  }

  private static int port(String text) {
    int port = Spellings.positive(text);
    if (port > 65_535) {
      throw new IllegalArgumentException("'" + text + "' is not a port. Use 1 to 65535");
    }
    return port;
  }

  private static Duration timeout(String text) {
    Duration timeout = Spellings.duration(text);
    if (timeout.isZero() || timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      throw new IllegalArgumentException("'" + text + "' is not between 1s and 10m");
    }
    return timeout;
  }
}
