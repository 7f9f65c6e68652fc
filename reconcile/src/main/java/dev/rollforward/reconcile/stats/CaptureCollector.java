package dev.rollforward.reconcile.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ledger.Captures;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.SafeText;
import dev.rollforward.reconcile.program.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings captures into the ledger: from named files, the folder and the command. */
final class CaptureCollector {
  private static final Pattern UNFINISHED = Pattern.compile("\\..*|.*\\.(tmp|part)|.*~");

  private final StatsSettings settings;
  private final Captures captures;
  private final Clock clock;
  private final Consumer<String> notes;

  CaptureCollector(StatsSettings settings, Captures captures, Clock clock, Consumer<String> notes) {
    this.settings = settings;
    this.captures = captures;
    this.clock = clock;
    this.notes = notes;
  }

  void addFiles(List<Path> files) {
    Map<Path, Capture> read = new LinkedHashMap<>();
    files.forEach(file -> read.computeIfAbsent(file, this::requireUsable));
    read.forEach(
        (file, capture) -> keep(new InputFile(file).fullName(), null, clock.instant(), capture));
  }

  private Capture requireUsable(Path file) {
    String refusal =
        "Cannot use the statistics in %s: %s.\n"
            + "Nothing was kept. Give the whole output of STATS to --stats.";
    if (Files.isDirectory(file)) {
      throw new RollforwardException(
          refusal.formatted(file, "it is a folder. Name a file in it, or set stats.folder"));
    }
    try {
      Capture capture = CaptureFile.read(file, settings.encoding());
      if (capture.readings().isEmpty()) {
        throw new RollforwardException(refusal.formatted(file, capture.flaws().get(0).text()));
      }
      return capture;
    } catch (IOException e) {
      throw new RollforwardException(refusal.formatted(file, CaptureFile.reasonOf(e)), e);
    }
  }

  void runCommand() {
    Program command = settings.command();
    if (command != null) {
      Capture capture =
          CaptureCommand.run(
              command, Objects.requireNonNullElse(settings.encoding(), UTF_8), clock);
      keep(command.toString(), null, clock.instant(), capture);
    }
  }

  void readFolder() {
    Path folder = settings.folder();
    if (folder == null) {
      return;
    }
    List<Path> files = List.of();
    Capture listing = new Capture();
    try (Stream<Path> entries = Files.list(folder)) {
      files =
          entries
              .filter(file -> !UNFINISHED.matcher(file.getFileName().toString()).matches())
              .filter(Files::isRegularFile)
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException unreadable) {
      listing.flaw("it is not a folder that can be read. Create it, or correct stats.folder");
    }
    keep(folder.toString(), null, clock.instant(), listing);
    Map<String, String> known = captures.fileVersions();
    files.forEach(file -> readIfChanged(file, known));
  }

  private void readIfChanged(Path file, Map<String, String> known) {
    String origin = new InputFile(file).fullName();
    Instant writtenAt = clock.instant();
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      writtenAt = attributes.lastModifiedTime().toInstant();
      String version = attributes.size() + " " + writtenAt + " " + settings.encoding();
      if (!version.equals(known.get(origin))) {
        keep(origin, version, writtenAt, CaptureFile.read(file, settings.encoding()));
      }
    } catch (IOException e) {
      keep(origin, null, writtenAt, Capture.failed(CaptureFile.reasonOf(e)));
    }
  }

  /** The time that is given dates the problems of a capture that holds none of its own. */
  private void keep(String origin, @Nullable String version, Instant otherwise, Capture capture) {
    Instant capturedAt =
        capture.readings().stream()
            .map(reading -> reading.takenAt().atZone(reading.zone(settings.hostZone())).toInstant())
            .max(Comparator.naturalOrder())
            .orElse(otherwise);
    List<Captures.Problem> problems =
        capture.flaws().stream().map(flaw -> problem(origin, flaw, capturedAt)).toList();
    captures.keep(
        origin,
        version,
        capturedAt,
        capture.readings().stream().flatMap(CaptureCollector::entries).toList(),
        problems);
    problems.stream()
        .filter(problem -> !settings.ignores(problem.process()))
        .forEach(problem -> notes.accept("Statistics are missing from " + problem.text() + "."));
  }

  private Captures.Problem problem(String origin, Capture.Flaw flaw, Instant otherwise) {
    LocalDateTime takenAt = flaw.takenAt();
    return new Captures.Problem(
        takenAt == null ? otherwise : takenAt.atZone(settings.hostZone()).toInstant(),
        flaw.process(),
        flaw.subject(),
        SafeText.printable(origin + ": " + flaw.text()));
  }

  private static Stream<Captures.Entry> entries(Reading reading) {
    return Stream.of(reading.route().source(), reading.route().target())
        .map(TableName::lastPart)
        .distinct()
        .map(
            subject -> new Captures.Entry(subject, reading.identity(), ReadingJson.write(reading)));
  }
}
