package dev.rollforward.ingest.folder;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the new and growing files in a folder and its subfolders. It changes none of them. */
final class FolderSource implements Source {
  private static final Logger LOG = LoggerFactory.getLogger(FolderSource.class);
  private static final Pattern UNFINISHED_NAME =
      Pattern.compile("\\..*|.*\\.(tmp|part|inprogress)|.*~");

  private final FolderSettings settings;
  // Failures are kept only in memory. After a restart the settings may differ, so every file is
  // tried again.
  private final Map<String, FolderPoll.Failure> failures = new HashMap<>();

  FolderSource(FolderSettings settings) {
    this.settings = settings;
  }

  @Override
  public List<ReadProgress> poll(PollContext context) {
    Listing listing = list();
    return new FolderPoll(settings, context, failures).run(listing.matching(), listing.others());
  }

  @Override
  public List<Diagnosis> diagnose() {
    try {
      return List.of(
          new Diagnosis(
              settings.displayName(),
              true,
              "It can be listed. Files to take: " + list().matching().size() + "."));
    } catch (BadInputException e) {
      return List.of(new Diagnosis(settings.displayName(), false, requireNonNull(e.getMessage())));
    }
  }

  private record Listing(Map<String, FileStamp> matching, Map<String, FileStamp> others) {}

  private Listing list() {
    Listing listing = new Listing(new HashMap<>(), new HashMap<>());
    Path root = settings.path();
    try {
      if (!Files.isDirectory(root)) {
        throw new IOException("there is no folder " + root);
      }
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              return !folder.equals(root) && isUnfinished(folder)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile() && !isUnfinished(file)) {
                Map<String, FileStamp> files =
                    settings.pattern().matches(file.getFileName())
                        ? listing.matching()
                        : listing.others();
                files.put(root.relativize(file).toString(), FileStamp.of(attributes));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException error)
                throws IOException {
              if (error instanceof NoSuchFileException
                  || error instanceof FileSystemLoopException
                  || file.endsWith("lost+found")) {
                LOG.debug("Skipped {}: {}", file, error.getClass().getSimpleName());
                return FileVisitResult.CONTINUE;
              }
              throw error;
            }
          });
      return listing;
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read the %s: %s.\nCreate it, or correct its path or its permissions."
              .formatted(settings.displayName(), RollforwardException.reasonOf(e)),
          e);
    }
  }

  private static boolean isUnfinished(Path path) {
    return UNFINISHED_NAME.matcher(String.valueOf(path.getFileName())).matches();
  }
}
