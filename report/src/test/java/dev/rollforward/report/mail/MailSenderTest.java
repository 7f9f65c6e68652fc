package dev.rollforward.report.mail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
import dev.rollforward.ledger.MailMessage;
import dev.rollforward.ledger.Outbox.Claim;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MailSenderTest {
  private static final OffsetDateTime NIGHT = OffsetDateTime.parse("2016-12-07T01:30+08:00");

  @TempDir private Path folder;
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private ScriptedServer server;
  private Ledger ledger;

  @BeforeEach
  void open() throws IOException {
    server = new ScriptedServer(MailSettings.Security.NONE, null);
    ledger = openAfter(Duration.ZERO);
  }

  @AfterEach
  void close() throws IOException {
    server.close();
    ledger.close();
  }

  private Ledger openAfter(Duration time) {
    return Ledger.open(
        LedgerAddress.ofFile(folder.resolve("ledger.db")),
        Clock.fixed(NIGHT.toInstant().plus(time), ZoneOffset.UTC));
  }

  private void post(String... subjects) {
    for (String subject : subjects) {
      ledger.outbox().add(new MailMessage(subject, NIGHT, subject, "text", "page", null));
    }
  }

  private void sendAfter(Duration time, String... to) {
    sendAfter(time, Duration.ofSeconds(20), to);
  }

  private void sendAfter(Duration time, Duration timeout, String... to) {
    MailSettings settings =
        MailTestSettings.unencrypted(server.port(), timeout, "merge@x.test", to);
    try (Ledger own = openAfter(time)) {
      new MailSender(settings, own.outbox(), notes::add).sendAll();
    }
  }

  private void send() {
    sendAfter(Duration.ZERO, "ops@x.test");
  }

  @Test
  void refusedRecipientsStopNobodyAndCauseNoRepeat() {
    String[] recipients = {"gone@x.test", "ops@x.test", "busy@x.test"};
    server.answers.putAll(
        Map.of("RCPT TO:<gone", "550 no such user", "RCPT TO:<busy", "450 later"));
    post("first");

    sendAfter(Duration.ZERO, recipients);
    sendAfter(Duration.ZERO, recipients);
    assertThat(notes.get(0)).contains("gone@x.test: 550 no such user; busy@x.test: 450 later");
    server.answers.clear();
    sendAfter(Duration.ZERO, recipients);

    assertThat(server.delivered).containsExactly("ops@x.test first", "busy@x.test first");
    assertThat(ledger.outbox().unsent()).isZero();
  }

  @Test
  void aMessageThatNobodyTookGoesToTheFixedAddress() {
    server.answers.put("RCPT TO:<typo", "550 no such user");
    post("first");

    sendAfter(Duration.ZERO, "typo@x.test");
    send();

    assertThat(notes)
        .singleElement()
        .asString()
        .contains("typo@x.test: 550", "mail.to", "stays in the ledger");
    assertThat(server.delivered).containsExactly("ops@x.test first");
  }

  @Test
  void aPermanentlyRefusedMessageBlocksNoOtherAndIsGivenUpAfterAWeek() {
    server.answers.putAll(
        Map.of("Subject: huge", "552 too large", "Subject: unlucky", "451 later"));
    post("huge", "unlucky", "small");

    send();
    assertThat(server.delivered).containsExactly("ops@x.test small");
    assertThat(ledger.outbox().unsent()).isEqualTo(2);
    sendAfter(Duration.ofDays(8), "ops@x.test");

    assertThat(ledger.outbox().waiting()).containsExactly("unlucky");
    assertThat(notes.get(2)).contains("\"huge\"", "552 too large", "not tried again");
  }

  @Test
  void aMessageThatBreaksTheConnectionGoesToTheBack() {
    server.answers.put("Subject: poison", ScriptedServer.HANG_UP);
    post("poison", "sound");

    send();
    send();

    assertThat(server.delivered).containsExactly("ops@x.test sound");
    assertThat(ledger.outbox().waiting()).containsExactly("poison");
  }

  @Test
  void aSilentServerCostsOneTimeout() {
    server.answers.put("EHLO", ScriptedServer.SILENCE);
    post("first", "second");

    sendAfter(Duration.ZERO, Duration.ofSeconds(1), "ops@x.test");

    assertThat(notes).singleElement().asString().contains("timed out", "mail.timeout", "(2 now)");
  }

  @Test
  void twoSendersNeverSendTheSameMessage() {
    post(IntStream.range(0, 12).mapToObj(number -> "message" + number).toArray(String[]::new));

    CompletableFuture<Void> other = CompletableFuture.runAsync(this::send);
    send();
    other.join();

    assertThat(server.delivered).hasSize(12).doesNotHaveDuplicates();
  }

  @Test
  void aDeadSendersMessageIsSentWhenItsClaimRunsOut() {
    post("first");
    ledger.outbox().claim("first", Duration.ofMinutes(10));

    send();
    assertThat(server.commands).isEmpty();
    sendAfter(Duration.ofMinutes(11), "ops@x.test");

    assertThat(server.delivered).containsExactly("ops@x.test first");
  }

  @Test
  void aSenderThatWakesLateCannotFreeAnothersClaim() {
    post("first");
    Claim expired = ledger.outbox().claim("first", Duration.ofMinutes(10)).orElseThrow();
    try (Ledger later = openAfter(Duration.ofMinutes(11))) {
      assertThat(later.outbox().claim("first", Duration.ofMinutes(10))).isPresent();

      ledger.outbox().release(expired);

      assertThat(later.outbox().claim("first", Duration.ofMinutes(10))).isEmpty();
    }
  }
}
