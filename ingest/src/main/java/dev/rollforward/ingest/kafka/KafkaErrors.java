package dev.rollforward.ingest.kafka;

import dev.rollforward.model.SafeText;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Explains the client's errors without showing a secret. */
final class KafkaErrors {
  private static final Pattern SECRET_KEY =
      Pattern.compile(".*(password|secret|jaas|keystore\\.key).*");

  private KafkaErrors() {}

  static String explain(KafkaException error, KafkaSettings settings) {
    Throwable root = ExceptionUtils.getRootCause(error);
    // The JAAS parser quotes the word at which it fails, and that may be part of the password.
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
    return SafeText.printable(reason.replaceAll("\\.$", "")) + ".\n" + remedy(error);
  }

  private static String remedy(KafkaException error) {
    if (error instanceof AuthenticationException) {
      return "Check the login and the certificates under properties.";
    }
    if (error instanceof AuthorizationException) {
      return "Allow this login to describe and read the topics, and to read the group.";
    }
    return error instanceof TimeoutException
        ? "Check servers and properties.security.protocol, and that the brokers are up."
        : "Check the source's settings.";
  }
}
