package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * DuckDB and SQLite unpack their native libraries to the temporary folder, and leave over 60 MB
 * there when Java is killed. This removes such files, which is safe once a library is loaded.
 */
final class NativeLeftovers {
  private static final Pattern NAME =
      Pattern.compile(
          "libduckdb_java\\d+\\.so|sqlite-[\\d.]+-[\\p{XDigit}-]{36}-libsqlitejdbc\\.so(\\.lck)?");

  /** Far longer than it takes to load a file that was just written. */
  private static final Duration SURELY_LOADED = Duration.ofSeconds(20);

  private NativeLeftovers() {}

  static void removeOld(Instant now) {
    remove(file -> file.toFile().lastModified() < now.minus(SURELY_LOADED).toEpochMilli());
  }

  static void removeOwn() {
    try {
      String mapped = new String(Files.readAllBytes(Path.of("/proc/self/maps")), UTF_8);
      remove(file -> mapped.contains(String.valueOf(file.getFileName()).replace(".lck", "")));
    } catch (IOException ignored) {
      // Not Linux. The next start removes them.
    }
  }

  private static void remove(Predicate<Path> isSpare) {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            Path.of(System.getProperty("java.io.tmpdir")),
            file -> NAME.matcher(String.valueOf(file.getFileName())).matches())) {
      for (Path file : files) {
        if (Files.getOwner(file).getName().equals(System.getProperty("user.name"))
            && isSpare.test(file)) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException ignored) {
      // A failed clean-up must not fail the command.
    }
  }
}
