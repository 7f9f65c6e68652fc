package dev.rollforward.report.mail;

import java.nio.file.Path;
import java.util.Map;

/** Reads a {@code mail} section as the settings file would give it. */
final class MailSectionOfTest {
  static final String PASSWORD = "hunter2-密码";

  private MailSectionOfTest() {}

  static MailSettings read(Path folder, String keys) {
    String yaml =
        "{home: data, timezone: UTC, tables: {t: {key: [id], columns: {id: int}}}, mail: {"
            + keys
            + "}}";
    return Settings.parse(folder.resolve("rollforward.yaml"), yaml, Map.of("SECRET", PASSWORD))
        .report()
        .mail();
  }
}
