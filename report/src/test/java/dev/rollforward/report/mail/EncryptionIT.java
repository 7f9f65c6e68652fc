package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.report.mail.MailSettings.Security;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncryptionIT {
  private static final String PASSWORD = "hunter2-密码";

  @TempDir private static Path folder;
  private static SSLContext certificate;

  /** A certificate that signs itself, and names 127.0.0.1 but not localhost. */
  @BeforeAll
  static void makeCertificate() throws Exception {
    Path file = folder.resolve("server.p12");
    char[] storePassword = "only-for-tests".toCharArray();
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=mail",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                file.toString(),
                "-storepass",
                new String(storePassword))
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), storePassword);
    Files.writeString(
        folder.resolve("authority.pem"),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(
                Base64.getMimeEncoder()
                    .encodeToString(store.getCertificate("mykey").getEncoded())));
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, storePassword);
    certificate = SSLContext.getInstance("TLS");
    certificate.init(keys.getKeyManagers(), null, null);
  }

  private static MailSettings settings(
      ScriptedServer server, Security security, String host, @Nullable Path caFile) {
    return new MailSettings(
        host,
        server.port(),
        security,
        caFile,
        new MailSettings.Login("merge", () -> PASSWORD),
        Duration.ofSeconds(20),
        MailTestSettings.address("merge@example.com"),
        List.of(MailTestSettings.address("ops@example.com")));
  }

  private static MailSettings trusting(ScriptedServer server, Security security) {
    return settings(server, security, "127.0.0.1", folder.resolve("authority.pem"));
  }

  @ParameterizedTest
  @EnumSource(names = {"STARTTLS", "TLS"})
  void aTrustedServerGetsTheLoginAndTheMessage(Security security) throws IOException {
    try (ScriptedServer server = new ScriptedServer(security, certificate)) {
      MailSettings settings = trusting(server, security);

      assertThat(MailSender.test(settings)).endsWith("with " + security + ", and logged in");
      try (SmtpConnection connection = SmtpConnection.open(settings)) {
        connection.send(
            new MailMessage(
                "1", OffsetDateTime.parse("2016-12-07T01:30Z"), "hello\r\nBcc: x", "", "", null),
            settings.to());
      }

      assertThat(server.commands)
          .filteredOn(command -> command.startsWith("AUTH PLAIN "))
          .map(
              command ->
                  new String(
                      Base64.getDecoder().decode(command.substring("AUTH PLAIN ".length())), UTF_8))
          .hasSize(2)
          .allMatch(login -> login.endsWith("\0merge\0" + PASSWORD));
      assertThat(server.delivered).containsExactly("ops@example.com hello\\u000d\\u000aBcc: x");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STARTTLS", "TLS"})
  void anUntrustedCertificateAndAWrongNameAreRefusedBeforeTheLogin(Security security)
      throws IOException {
    try (ScriptedServer server = new ScriptedServer(security, certificate)) {
      assertThatThrownBy(() -> MailSender.test(settings(server, security, "127.0.0.1", null)))
          .hasMessageContainingAll("certification path", "mail.ca-file");
      assertThatThrownBy(
              () ->
                  MailSender.test(
                      settings(server, security, "localhost", folder.resolve("authority.pem"))))
          .hasMessageContainingAll("matching localhost", "name mail.host");
      assertThat(server.commands).noneMatch(command -> command.startsWith("AUTH"));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STARTTLS", "TLS"})
  void aServerWithoutEncryptionIsRefused(Security security) throws IOException {
    try (ScriptedServer server = new ScriptedServer(Security.NONE, null)) {
      assertThatThrownBy(() -> MailSender.test(trusting(server, security)))
          .hasMessageContaining("mail.security fits mail.port");
      assertThat(server.commands).noneMatch(command -> command.startsWith("AUTH"));
    }
  }

  @Test
  void aRefusedLoginNeverShowsThePassword() throws IOException {
    try (ScriptedServer server = new ScriptedServer(Security.TLS, certificate)) {
      String encoded = Base64.getEncoder().encodeToString(("\0merge\0" + PASSWORD).getBytes(UTF_8));
      server.answers.put("AUTH", "535 wrong: " + encoded + " " + PASSWORD);

      assertThatThrownBy(() -> MailSender.test(trusting(server, Security.TLS)))
          .hasMessageContainingAll("535 wrong: *** ***.", "Check mail.user and mail.password")
          .hasNoCause();
    }
  }

  @Test
  void aFileWithoutCertificatesIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), "no certificate");

    assertThatThrownBy(() -> TrustStore.trustingOnly(file))
        .hasMessageContainingAll("notes.txt", "mail.ca-file");
    assertThatThrownBy(() -> TrustStore.trustingOnly(folder.resolve("gone.pem")))
        .hasMessageContaining("no such file");
  }
}
