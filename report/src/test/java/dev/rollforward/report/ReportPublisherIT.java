package dev.rollforward.report;

import static dev.rollforward.report.Reports.DAY;
import static dev.rollforward.report.Reports.healthy;
import static dev.rollforward.report.Reports.lostChange;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
import dev.rollforward.report.mail.MailTestSettings;
import jakarta.mail.BodyPart;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPublisherIT {
  private static final ReportSettings NO_MAIL = new ReportSettings(true, null, null);

  @TempDir private Path home;
  private final List<String> notes = new ArrayList<>();
  private Ledger ledger;
  private int port;
  private GreenMail server;

  @BeforeEach
  void open() throws IOException {
    ledger =
        Ledger.open(
            LedgerAddress.ofFile(home.resolve("ledger.db")),
            Clock.fixed(Reports.NIGHT, ZoneOffset.UTC));
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    ServerSetup setup = new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
    setup.setServerStartupTimeout(30_000);
    server = new GreenMail(setup);
  }

  @AfterEach
  void close() {
    server.stop();
    ledger.close();
  }

  private ReportSettings withMail() {
    return new ReportSettings(
        true,
        null,
        MailTestSettings.unencrypted(
            port, Duration.ofSeconds(20), "夜间合并 <merge@example.com>", "ops@example.com"));
  }

  private ReportPublisher publisher(ReportSettings settings) {
    return new ReportPublisher(settings, home, ledger.outbox(), notes::add);
  }

  private static String textOf(Part part) throws Exception {
    return new String(part.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void aMailHasTheVerdictTextAPageAndTheSamples() throws Exception {
    server.start();

    assertThat(publisher(withMail()).mail(Reports.of(lostChange("订单", DAY)))).isTrue();

    MimeMessage mail = server.getReceivedMessages()[0];
    Multipart parts = (Multipart) mail.getContent();
    Multipart alternatives = (Multipart) parts.getBodyPart(0).getContent();
    BodyPart attachment = parts.getBodyPart(1);
    assertThat(mail.getSubject()).isEqualTo("[rollforward] FAIL: 订单 needs attention (20161206)");
    assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("夜间合并");
    assertThat(mail.getHeader("Date")).containsExactly("Wed, 7 Dec 2016 01:30:00 +0800");
    assertThat(alternatives.getContentType()).startsWith("multipart/alternative");
    assertThat(alternatives.getBodyPart(1).getContentType()).isEqualTo("text/html; charset=UTF-8");
    assertThat(textOf(alternatives.getBodyPart(0)))
        .startsWith("FAIL")
        .contains("expected '杭州市西湖区'");
    assertThat(textOf(alternatives.getBodyPart(1))).contains("<h1", "杭州市西湖区");
    assertThat(attachment.getFileName()).isEqualTo("samples.csv");
    assertThat(textOf(attachment)).contains("city,oid=48213,杭州市西湖区,上海\r\n");
    assertThat(notes).isEmpty();
  }

  @Test
  void reportsWaitWhileTheServerIsDownAndGoOnceWhenItIsBack() {
    ReportPublisher publisher = publisher(withMail());

    assertThat(publisher.mail(Reports.of(lostChange("orders", DAY)))).isFalse();
    assertThat(publisher.mail(Reports.of(healthy("orders", DAY.next())))).isFalse();
    assertThat(publisher.sendUnsent()).isEqualTo(2);
    assertThat(notes)
        .hasSize(3)
        .last()
        .asString()
        .contains("127.0.0.1:" + port, "Check mail.host", "(2 now)");

    server.start();
    assertThat(publisher(withMail()).sendUnsent()).isZero();
    assertThat(publisher.sendUnsent()).isZero();

    assertThat(server.getReceivedMessages())
        .extracting(MimeMessage::getSubject)
        .containsExactly(
            "[rollforward] FAIL: orders needs attention (20161206)",
            "[rollforward] PASS: orders passes (20161207)");
    assertThat(notes).hasSize(3);
  }

  @Test
  void theCheckConnectsAndSendsNothing() {
    assertThat(ReportPublisher.checkMail(NO_MAIL)).isEmpty();
    assertThat(ReportPublisher.checkMail(withMail()).orElseThrow().failed()).isTrue();
    server.start();
    assertThat(ReportPublisher.checkMail(withMail()).orElseThrow().message())
        .endsWith("unencrypted, without a login");
    assertThat(server.getReceivedMessages()).isEmpty();
  }

  @Test
  void withoutAMailSectionNothingIsQueued() {
    ReportPublisher publisher = publisher(NO_MAIL);

    assertThat(publisher.canMail()).isFalse();
    assertThat(publisher.mail(Reports.of())).isFalse();
    assertThat(publisher.sendUnsent()).isZero();
    assertThat(notes).singleElement().asString().contains("no mail section");
  }

  @Test
  void eachRunHasAPageOfItsOwnWithTheJsonBesideIt() {
    ReportPublisher publisher = publisher(new ReportSettings(false, null, null));
    Report report = Reports.of(lostChange("orders", DAY));

    Path first = publisher.save(report).orElseThrow();

    assertThat(publisher.save(report).orElseThrow()).isNotEqualTo(first);
    assertThat(first.getFileName().toString()).matches("20161207-013000-fail-\\w{8}\\.html");
    assertThat(first).content(UTF_8).contains("continuity").doesNotContain("48213");
    assertThat(Path.of(first.toString().replace(".html", ".json")))
        .content(UTF_8)
        .isEqualTo(publisher.json(report) + "\n");
    assertThat(home.resolve("reports").toFile().list()).hasSize(4);
  }

  @Test
  void oldReportsAreDeletedOnlyIfTheSettingsSaySo() throws IOException {
    Path old = publisher(NO_MAIL).save(Reports.of()).orElseThrow();
    Path foreign = Files.writeString(old.resolveSibling("20150101-mine.html"), "");
    Report later =
        new Report(Reports.NIGHT.plus(Duration.ofDays(31)), Reports.SHANGHAI, List.of(), List.of());

    Path recent = publisher(NO_MAIL).save(later).orElseThrow();
    assertThat(old).exists();
    publisher(new ReportSettings(true, Duration.ofDays(30), null)).save(later);

    assertThat(old).doesNotExist();
    assertThat(List.of(foreign, recent)).allMatch(Files::exists);
  }

  @Test
  void aPageThatCannotBeSavedIsNoted() throws IOException {
    Files.writeString(home.resolve("reports"), "");

    assertThat(publisher(NO_MAIL).save(Reports.of())).isEmpty();
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("Cannot save the report", "a file is in the way");
  }
}
