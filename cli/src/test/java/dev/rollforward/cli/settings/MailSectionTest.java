package dev.rollforward.cli.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.SettingsException;
import dev.rollforward.report.ReportSettings;
import dev.rollforward.report.mail.MailSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailSectionTest {
  private static final String VALID =
      "host: smtp.example.com, from: merge@example.com, to: [ops@example.com], user: merge,"
          + " password: '${SECRET}'";

  private static ReportSettings readReport(String sections) {
    String yaml =
        "{home: data, timezone: UTC, tables: {t: {key: [id], columns: {id: int}}}, %s}"
            .formatted(sections);
    return Settings.parse(Path.of("conf", "rollforward.yaml"), yaml, Map.of("SECRET", "hunter2-密码"))
        .report();
  }

  private static MailSettings read(String keys) {
    return readReport("mail: {" + keys + "}").mail();
  }

  @Test
  void everyKeyIsRead() {
    MailSettings mail =
        read(
            VALID.replace("from: merge@example.com", "from: 夜间合并 <merge@example.com>")
                + ", port: 2525, ca-file: authority.pem, timeout: 1s");

    assertThat(mail.host()).isEqualTo("smtp.example.com");
    assertThat(mail.port()).isEqualTo(2525);
    assertThat(mail.caFile()).isEqualTo(Path.of("conf", "authority.pem").toAbsolutePath());
    assertThat(mail.timeout()).isEqualTo(Duration.ofSeconds(1));
    assertThat(mail.login().user()).isEqualTo("merge");
    assertThat(mail.login().password().get()).isEqualTo("hunter2-密码");
    assertThat(mail.from().getPersonal()).isEqualTo("夜间合并");
    assertThat(mail.from().toString()).startsWith("=?UTF-8?");
  }

  @Test
  void oneRecipientNeedsNoListAndOpenMailNeedsNoLogin() {
    MailSettings mail = read("host: 127.0.0.1, security: none, from: a@x.test, to: ops@x.test");

    assertThat(mail.to()).map(Object::toString).containsExactly("ops@x.test");
    assertThat(mail.login()).isNull();
  }

  @Test
  void theReportSectionIsRead() {
    assertThat(readReport("")).isEqualTo(new ReportSettings(true, null, null));
    assertThat(readReport("report: {row-values: false, keep: 30d}"))
        .isEqualTo(new ReportSettings(false, Duration.ofDays(30), null));
  }

  @Test
  void mailIsEncryptedUnlessTheSettingsSayOtherwise() {
    assertThat(read(VALID).security()).isEqualTo(MailSettings.Security.STARTTLS);
    assertThat(read(VALID).port()).isEqualTo(587);
    assertThat(read(VALID + ", security: tls").port()).isEqualTo(465);
  }

  @Test
  void thePasswordIsReadOnlyWhenItIsNeeded() {
    MailSettings unset = read(VALID.replace("SECRET", "UNSET"));

    assertThat(read(VALID).toString()).doesNotContain("hunter2");
    assertThatThrownBy(() -> unset.login().password().get())
        .hasMessageContainingAll("mail.password", "UNSET is not set");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          user: merge       | security: none                 | mail.password: with security: none
          user: merge       | security: ssl                  | none, starttls, tls
          user: merge       | port: 25                       | user is missing
          user: merge       | port: 70000                    | 1 to 65535
          user: merge       | user: merge, timeout: 0s       | between 1s and 10m
          user: merge       | username: merge                | unknown key
          smtp.example.com  | "smtp://me:hunter2@smtp"       | only the server
          [ops@example.com] | []                             | at least one
          ops@example.com   | ops                            | not one mail address
          ops@example.com   | "a@example.com, b@example.com" | several as a list
          ops@example.com   | "a@example.com\\r\\nBcc: b"    | not one mail address
          ops@example.com   | "${SECRET}"                    | not one mail address
          """)
  void anErrorSaysWhatIsAcceptedAndNeverThePassword(String right, String wrong, String advice) {
    assertThatThrownBy(() -> read(VALID.replace(right, wrong)))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("hunter2");
  }
}
