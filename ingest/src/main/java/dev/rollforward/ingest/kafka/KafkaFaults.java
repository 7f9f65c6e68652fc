package dev.rollforward.ingest.kafka;

import dev.rollforward.model.SafeText;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Puts the client's faults into words that hold no secret. */
final class KafkaFaults {
  private static final Pattern SECRET_KEY =
      Pattern.compile(".*(password|secret|jaas|keystore\\.key).*");

  private KafkaFaults() {}

  static String explain(KafkaException fault, KafkaSettings settings) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    // The parser quotes whichever word it stumbles on, which may be part of the password.
    if (Stream.of(root.getStackTrace()).anyMatch(frame -> frame.getClassName().contains("Jaas"))) {
      return "the login cannot be read.\n"
          + "Write sasl.jaas.config as: MODULE required username=\"NAME\""
          + " password=\"SECRET\";";
    }
    String reason = Objects.toString(root.getMessage(), root.toString());
    for (Map.Entry<String, String> property : settings.properties().get().entrySet()) {
      reason =
          SECRET_KEY.matcher(property.getKey()).matches()
              ? reason.replace(property.getValue(), "(hidden)")
              : reason;
    }
    return SafeText.printable(reason.replaceAll("\\.$", "")) + ".\n" + remedy(fault);
  }

  private static String remedy(KafkaException fault) {
    if (fault instanceof AuthenticationException) {
      return "Check the login and the certificates under properties.";
    }
    if (fault instanceof AuthorizationException) {
      return "Allow this login to describe and read the topics, and to read the group.";
    }
    return fault instanceof TimeoutException
        ? "Check servers and properties.security.protocol, and that the brokers are up."
        : "Check the source's settings.";
  }
}
