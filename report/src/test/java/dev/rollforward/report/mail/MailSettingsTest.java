package dev.rollforward.report.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.SettingsException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailSettingsTest {
  private static final String VALID =
      "host: smtp.example.com, from: merge@example.com, to: [ops@example.com], user: merge,"
          + " password: '${SECRET}'";

  private static MailSettings read(String keys) {
    return MailSectionOfTest.read(Path.of("conf"), keys);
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
  void aFaultSaysWhatIsAcceptedAndNeverThePassword(String right, String wrong, String advice) {
    assertThatThrownBy(() -> read(VALID.replace(right, wrong)))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(advice)
        .hasMessageNotContaining("hunter2");
  }
}
