package dev.rollforward.ingest.datahub;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a topic is. Letter case does not matter in the names, as in DataHub. */
public record TopicAddress(String endpoint, String project, String topic) {
  public TopicAddress {
    if (!isEndpoint(endpoint)) {
      // The message does not quote the endpoint, because it may hold a password.
      throw new IllegalArgumentException(
          "the endpoint must be http:// or https:// and a host, as in"
              + " https://dh-cn-hangzhou-int-vpc.aliyuncs.com");
    }
    if (!project.matches("[A-Za-z]\\w{2,31}")) {
      throw new IllegalArgumentException(
          "a project's name has 3 to 32 letters, digits and _, and starts with a letter");
    }
    if (!topic.matches("[A-Za-z]\\w{0,127}")) {
      throw new IllegalArgumentException(
          "a topic's name has up to 128 letters, digits and _, and starts with a letter");
    }
    project = project.toLowerCase(Locale.ROOT);
    topic = topic.toLowerCase(Locale.ROOT);
  }

  /**
   * Returns a name such as {@code shop/orders}. It leaves out the endpoint, because one topic has
   * several.
   */
  public String name() {
    return project + "/" + topic;
  }

  private static boolean isEndpoint(String text) {
    Matcher parts =
        Pattern.compile("https?://[\\w-]+(?:\\.[\\w-]+)*(?::([1-9]\\d{0,4}))?/?").matcher(text);
    return parts.matches()
        && (parts.group(1) == null || Integer.parseInt(parts.group(1)) <= 65_535);
  }
}
