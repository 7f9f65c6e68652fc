package dev.rollforward.reconcile.stats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ledger.Captures;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.SafeText;
import dev.rollforward.reconcile.program.Program;
import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.ReadingJson;
import dev.rollforward.reconcile.stats.counters.TableName;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores captures in the ledger, from named files, the folder and the command. */
record CaptureCollector(
    StatsSettings settings, Captures captures, Clock clock, Consumer<String> notes) {
  private static final Logger LOG = LoggerFactory.getLogger(CaptureCollector.class);

  /** A capture replaces its origin's problems within this time. Last night's problems stay. */
  private static final Duration SAME_NIGHT = Duration.ofHours(12);

  private static final Pattern UNFINISHED = Pattern.compile("\\..*|.*\\.(tmp|part)|.*~");

  void addFiles(List<Path> files) {
    Map<Path, Capture> read = new LinkedHashMap<>();
    files.forEach(file -> read.computeIfAbsent(file, this::requireUsable));
    read.forEach(
        (file, capture) -> save(new InputFile(file).fullName(), null, clock.instant(), capture));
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
        throw new RollforwardException(refusal.formatted(file, capture.problems().get(0).text()));
      }
      return capture;
    } catch (IOException e) {
      throw new RollforwardException(refusal.formatted(file, CaptureFile.reasonOf(e)), e);
    }
  }

  /** The output may hold a password, so it is never shown. After a failure, it is still read. */
  void runCommand() {
    Program command = settings.command();
    if (command == null) {
      return;
    }
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Optional<String> failure =
        command.run(
            Map.of(),
            false,
            printed -> IOUtils.copyLarge(printed, output, 0, Capture.MAX_LENGTH + 1L),
            () -> {});
    Charset encoding = Objects.requireNonNullElse(settings.encoding(), UTF_8);
    Capture capture = Capture.parse(output.toString(encoding), clock.instant());
    if (failure.isPresent() && capture.readings().isEmpty()) {
      capture = Capture.failed(failure.get());
    } else {
      failure.ifPresent(capture::addProblem);
    }
    save(command.toString(), null, clock.instant(), capture);
  }

  /** Returns the origins of the folder's files. Empty if the folder cannot be listed. */
  Optional<List<String>> readFolder() {
    Path folder = settings.folder();
    if (folder == null) {
      return Optional.of(List.of());
    }
    List<Path> files;
    try (Stream<Path> entries = Files.list(folder)) {
      files =
          entries
              .filter(file -> !UNFINISHED.matcher(file.getFileName().toString()).matches())
              .filter(Files::isRegularFile)
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Cannot list {}", folder, e);
      save(
          folder.toString(),
          null,
          clock.instant(),
          Capture.failed(
              "it is not a folder that can be read. Create it, or correct stats.folder"));
      return Optional.empty();
    }
    // An empty capture clears the problem of a folder that could not be listed earlier tonight.
    save(folder.toString(), null, clock.instant(), new Capture());
    Map<String, String> known = captures.fileVersions();
    files.forEach(file -> readIfChanged(file, known));
    return Optional.of(files.stream().map(file -> new InputFile(file).fullName()).toList());
  }

  private void readIfChanged(Path file, Map<String, String> known) {
    String origin = new InputFile(file).fullName();
    Instant writtenAt = clock.instant();
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      writtenAt = attributes.lastModifiedTime().toInstant();
      String version = attributes.size() + " " + writtenAt + " " + settings.encoding();
      if (!version.equals(known.get(origin))) {
        save(origin, version, writtenAt, CaptureFile.read(file, settings.encoding()));
      }
    } catch (IOException e) {
      save(origin, null, writtenAt, Capture.failed(CaptureFile.reasonOf(e)));
    }
  }

  /** The default time is used for the problems of a capture that holds no time of its own. */
  private void save(String origin, @Nullable String version, Instant defaultTime, Capture capture) {
    Instant capturedAt =
        capture.readings().stream()
            .map(reading -> reading.instant(settings.hostZone()))
            .max(Comparator.naturalOrder())
            .orElse(defaultTime);
    List<Captures.Problem> problems =
        capture.problems().stream().map(problem -> toStored(origin, problem, capturedAt)).toList();
    captures.save(
        origin,
        version,
        capture.readings().stream().flatMap(CaptureCollector::entries).toList(),
        problems,
        capturedAt.minus(SAME_NIGHT),
        capturedAt.plus(SAME_NIGHT));
    problems.stream()
        .filter(problem -> !settings.ignores(problem.process()))
        .forEach(problem -> notes.accept("Statistics are missing from " + problem.text() + "."));
  }

  private Captures.Problem toStored(String origin, Capture.Problem problem, Instant defaultTime) {
    LocalDateTime takenAt = problem.takenAt();
    return new Captures.Problem(
        takenAt == null ? defaultTime : takenAt.atZone(settings.hostZone()).toInstant(),
        problem.process(),
        problem.subject(),
        SafeText.printable(origin + ": " + problem.text()));
  }

  private static Stream<Captures.Entry> entries(Reading reading) {
    return Stream.of(reading.mapping().source(), reading.mapping().target())
        .map(TableName::lastPart)
        .distinct()
        .map(
            subject -> new Captures.Entry(subject, reading.identity(), ReadingJson.write(reading)));
  }
}
