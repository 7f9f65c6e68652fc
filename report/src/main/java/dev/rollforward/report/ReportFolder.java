package dev.rollforward.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** The saved reports: a page and its JSON for each run, named so that they sort by time. */
record ReportFolder(Path path) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT);
  private static final Pattern OWN_FILE =
      Pattern.compile("\\d{8}-\\d{6}-[a-z-]+-\\p{XDigit}{8}\\.(html|json)(\\.part)?");

  /** Returns the page, which appears whole or not at all. */
  Path save(Report report, String page, String json) throws IOException {
    String name =
        "%s-%s-%s"
            .formatted(
                TIME.format(report.createdAt().atZone(report.zone())),
                report.verdict(),
                UUID.randomUUID().toString().substring(0, 8));
    Files.createDirectories(path);
    write(name + ".json", json + "\n");
    return write(name + ".html", page);
  }

  /** Deletes reports by the time in their names. Files with other names are left alone. */
  void deleteBefore(ZonedDateTime limit) throws IOException {
    String oldestKept = TIME.format(limit);
    try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (OWN_FILE.matcher(name).matches() && name.compareTo(oldestKept) < 0) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private Path write(String name, String content) throws IOException {
    Path draft = path.resolve(name + ".part");
    try {
      Files.write(
          draft,
          content.getBytes(UTF_8),
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.WRITE,
          StandardOpenOption.DSYNC);
      return Files.move(draft, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
