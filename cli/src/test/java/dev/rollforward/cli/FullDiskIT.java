package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Home is a small file system in a mount namespace of its own. Where a user cannot make one, the
 * test is skipped, unless ROLLFORWARD_TEST_FULL_DISK is set, as it is in CI.
 */
class FullDiskIT extends CommandFixture {
  private Process namespace;

  @BeforeEach
  void mountASmallDisk() throws IOException {
    Files.createDirectory(folder.resolve("data"));
    require(Files.isExecutable(Path.of("/usr/bin/unshare")), "there is no unshare");
    namespace =
        new ProcessBuilder(
                "unshare",
                "-rm",
                "sh",
                "-c",
                "mount -t tmpfs -o size=16m none data && echo mounted && exec cat")
            .directory(folder.toFile())
            .start();
    require(
        "mounted".equals(namespace.inputReader(UTF_8).readLine()),
        "unshare -rm cannot mount a tmpfs");
  }

  private static void require(boolean condition, String otherwise) {
    if (System.getenv("ROLLFORWARD_TEST_FULL_DISK") != null) {
      assertThat(condition).withFailMessage(otherwise).isTrue();
    }
    Assumptions.assumeTrue(condition, otherwise);
  }

  @AfterEach
  void unmount() {
    if (namespace != null) {
      namespace.destroy();
    }
  }

  @Test
  void eachFailureSaysSoAndNothingIsLost() throws Exception {
    Trail trail = new Trail(new Random(1), 10_000);
    Files.write(Files.createDirectory(folder.resolve("inbox")).resolve("a.jsonl"), trail.changes());
    write("rollforward.yaml", SETTINGS, "sources: [{type: folder, path: inbox}]");
    assertThat(inside("load orders --empty --ds 20161130").status()).isZero();

    for (String step : List.of("ingest", "merge --through 20161206")) {
      for (int freeKilobytes : List.of(0, 60, 200)) {
        shell("cat /dev/zero > data/ballast; truncate -s -" + freeKilobytes + "K data/ballast");
        CommandResult full = inside(step);
        assertThat(full.status()).as("%s with %s KB: %s", step, freeKilobytes, full).isOne();
        assertThat(full.out())
            .contains("Cannot", "free space")
            .doesNotContain("Unexpected", "\tat ");
      }
      shell("rm data/ballast");
      assertThat(inside(step).status()).isZero();
    }
    for (String day : List.of("20161201", "20161206")) {
      assertThat(inside("export orders --ds " + day).out().lines().skip(1).toList())
          .isEqualTo(trail.rowsByDay().get(day));
    }
    assertThat(shell("ls -A data/warehouse/.work").out()).isEmpty();
  }

  private CommandResult inside(String command) throws Exception {
    return enter(javaCommand(command));
  }

  private CommandResult shell(String script) throws Exception {
    return enter(List.of("sh", "-c", "cd \"$0\"; " + script, folder.toString()));
  }

  private CommandResult enter(List<String> words) throws Exception {
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(
                            "nsenter",
                            "-t",
                            "" + namespace.pid(),
                            "-U",
                            "-m",
                            "--preserve-credentials"),
                        words.stream())
                    .toList())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new CommandResult(process.waitFor(), output, "");
  }
}
