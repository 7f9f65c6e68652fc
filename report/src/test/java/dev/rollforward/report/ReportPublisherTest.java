package dev.rollforward.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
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
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPublisherTest {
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

  private ReportSettings settings(String sections) {
    String yaml =
        "home: .\ntimezone: UTC\ntables: {orders: {key: [oid], columns: {oid: bigint}}}\n"
            + sections;
    return Settings.parse(home.resolve("rollforward.yaml"), yaml, Map.of()).report();
  }

  private ReportSettings withMail() {
    return settings(
        "mail: {host: 127.0.0.1, port: %s, security: none, from: 夜间合并 <merge@example.com>, to: [ops@example.com]}"
            .formatted(port));
  }

  private ReportPublisher desk(ReportSettings settings) {
    return new ReportPublisher(settings, home, ledger.outbox(), notes::add);
  }

  private static String textOf(Part part) throws Exception {
    return new String(part.getInputStream().readAllBytes(), UTF_8);
  }

  @Test
  void aMailHasTheVerdictTextAPageAndTheSamples() throws Exception {
    server.start();

    assertThat(desk(withMail()).mail(Reports.of(lostChange("订单", DAY)))).isTrue();

    MimeMessage mail = server.getReceivedMessages()[0];
    Multipart parts = (Multipart) mail.getContent();
    Multipart forms = (Multipart) parts.getBodyPart(0).getContent();
    BodyPart attachment = parts.getBodyPart(1);
    assertThat(mail.getSubject()).isEqualTo("[rollforward] FAIL: 订单 needs attention (20161206)");
    assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("夜间合并");
    assertThat(mail.getHeader("Date")).containsExactly("Wed, 7 Dec 2016 01:30:00 +0800");
    assertThat(forms.getContentType()).startsWith("multipart/alternative");
    assertThat(forms.getBodyPart(1).getContentType()).isEqualTo("text/html; charset=UTF-8");
    assertThat(textOf(forms.getBodyPart(0))).startsWith("FAIL").contains("expected '杭州市西湖区'");
    assertThat(textOf(forms.getBodyPart(1))).contains("<h1", "杭州市西湖区");
    assertThat(attachment.getFileName()).isEqualTo("samples.csv");
    assertThat(textOf(attachment)).contains("city,oid=48213,杭州市西湖区,上海\r\n");
    assertThat(notes).isEmpty();
  }

  @Test
  void reportsWaitWhileTheServerIsDownAndGoOnceWhenItIsBack() {
    ReportPublisher desk = desk(withMail());

    assertThat(desk.mail(Reports.of(lostChange("orders", DAY)))).isFalse();
    assertThat(desk.mail(Reports.of(healthy("orders", DAY.next())))).isFalse();
    assertThat(desk.sendUnsent()).isEqualTo(2);
    assertThat(notes)
        .hasSize(3)
        .last()
        .asString()
        .contains("127.0.0.1:" + port, "Check mail.host", "(2 now)");

    server.start();
    assertThat(desk(withMail()).sendUnsent()).isZero();
    assertThat(desk.sendUnsent()).isZero();

    assertThat(server.getReceivedMessages())
        .extracting(MimeMessage::getSubject)
        .containsExactly(
            "[rollforward] FAIL: orders needs attention (20161206)",
            "[rollforward] PASS: orders passes (20161207)");
    assertThat(notes).hasSize(3);
  }

  @Test
  void theCheckConnectsAndSendsNothing() {
    assertThat(ReportPublisher.checkMail(settings(""))).isEmpty();
    assertThat(ReportPublisher.checkMail(withMail()).orElseThrow().failed()).isTrue();
    server.start();
    assertThat(ReportPublisher.checkMail(withMail()).orElseThrow().message())
        .endsWith("unencrypted, without a login");
    assertThat(server.getReceivedMessages()).isEmpty();
  }

  @Test
  void withoutAMailSectionNothingIsQueued() {
    ReportPublisher desk = desk(settings(""));

    assertThat(desk.canMail()).isFalse();
    assertThat(desk.mail(Reports.of())).isFalse();
    assertThat(desk.sendUnsent()).isZero();
    assertThat(notes).singleElement().asString().contains("no mail section");
  }

  @Test
  void eachRunHasAPageOfItsOwnWithTheJsonBesideIt() {
    ReportPublisher desk = desk(settings("report: {row-values: false}"));
    Report report = Reports.of(lostChange("orders", DAY));

    Path first = desk.save(report).orElseThrow();

    assertThat(desk.save(report).orElseThrow()).isNotEqualTo(first);
    assertThat(first.getFileName().toString()).matches("20161207-013000-fail-\\w{8}\\.html");
    assertThat(first).content(UTF_8).contains("continuity").doesNotContain("48213");
    assertThat(Path.of(first.toString().replace(".html", ".json")))
        .content(UTF_8)
        .isEqualTo(desk.json(report) + "\n");
    assertThat(home.resolve("reports").toFile().list()).hasSize(4);
  }

  @Test
  void oldReportsAreDeletedOnlyIfTheSettingsSaySo() throws IOException {
    Path old = desk(settings("")).save(Reports.of()).orElseThrow();
    Path foreign = Files.writeString(old.resolveSibling("20150101-mine.html"), "");
    Report later =
        new Report(Reports.NIGHT.plus(Duration.ofDays(31)), Reports.SHANGHAI, List.of(), List.of());

    Path recent = desk(settings("")).save(later).orElseThrow();
    assertThat(old).exists();
    desk(settings("report: {keep: 30d}")).save(later);

    assertThat(old).doesNotExist();
    assertThat(List.of(foreign, recent)).allMatch(Files::exists);
  }

  @Test
  void aPageThatCannotBeSavedIsNoted() throws IOException {
    Files.writeString(home.resolve("reports"), "");

    assertThat(desk(settings("")).save(Reports.of())).isEmpty();
    assertThat(notes)
        .singleElement()
        .asString()
        .contains("Cannot save the report", "a file is in the way");
  }
}
