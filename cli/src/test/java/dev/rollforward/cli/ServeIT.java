package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The real command in a process of its own, on the real clock and the real Quartz trigger. */
class ServeIT extends CommandFixture {
  @Test
  void theTriggerLeadsToAMailAndSigtermEndsItCleanly() throws Exception {
    clock = Clock.systemUTC();
    Path changes = Files.createDirectory(folder.resolve("inbox")).resolve("a.jsonl");
    try (Inbox inbox = new Inbox()) {
      // Nothing but the trigger can wake the table again within the test.
      write(
          "rollforward.yaml",
          SETTINGS,
          inbox.setting(),
          "sources: [{type: folder, path: inbox}]",
          "schedule: {cron: \"0/3 * * * * ?\", grace: 0s, poll: 1s, tick: 1d}");
      ok("load orders base.csv --ds " + Processes.dayAgo(3));
      Process serve = start("serve");
      List<String> log = Processes.outputOf(serve);
      try {
        List<String> mails = new ArrayList<>();
        Processes.await("the first mail", () -> mails.addAll(inbox.takeNew()));
        assertThat(mails.get(0)).startsWith("[rollforward] PASS: orders passes");

        Files.writeString(changes, Processes.daysAgo(2, 1, "'OID':1,'NUM':5"));
        Processes.await(
            "the mail of the late change",
            () ->
                inbox.takeNew().stream()
                    .anyMatch(mail -> mail.contains("rebuilt " + Processes.dayAgo(2))));
        assertThat(rows(Processes.dayAgo(1).toString())).contains("1,5,first");
        ok("status");
        assertThat(start("backfill orders --from " + Processes.dayAgo(2)).waitFor()).isZero();

        serve.toHandle().destroy();
        assertThat(serve.waitFor()).as("%s", log).isZero();
        Processes.await("the last line", () -> log.get(log.size() - 1).endsWith("INFO Stopped."));
      } finally {
        serve.destroyForcibly().waitFor();
      }
    }
    assertThat(exits(3, "status").out()).contains("is stopped");
    assertThat(folder.resolve("data/warehouse/.work")).isEmptyDirectory();
    assertThat(folder).isDirectoryNotContaining("glob:**.so");
  }
}
