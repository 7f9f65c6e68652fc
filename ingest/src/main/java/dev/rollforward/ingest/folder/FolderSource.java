package dev.rollforward.ingest.folder;

import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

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
    return new FolderPoll(settings, context, failures).run(listing.matching, listing.others);
  }

  @Override
  public List<Diagnosis> diagnose() {
    return List.of(
        Diagnosis.of(
            settings.displayName(),
            () -> "It can be listed. Files to take: " + list().matching.size() + "."));
  }

  private Listing list() {
    Listing listing = new Listing();
    Path root = settings.path();
    try {
      if (!Files.isDirectory(root)) {
        throw new IOException("there is no folder " + root);
      }
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, listing);
      return listing;
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot read the %s: %s.\nCreate it, or correct its path or its permissions."
              .formatted(settings.displayName(), RollforwardException.reasonOf(e)),
          e);
    }
  }

  private final class Listing extends SimpleFileVisitor<Path> {
    private final Map<String, FileStamp> matching = new HashMap<>();
    private final Map<String, FileStamp> others = new HashMap<>();

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return !folder.equals(settings.path()) && isUnfinished(folder) ? SKIP_SUBTREE : CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile() && !isUnfinished(file)) {
        Map<String, FileStamp> files =
            settings.pattern().matches(file.getFileName()) ? matching : others;
        files.put(settings.path().relativize(file).toString(), FileStamp.of(attributes));
      }
      return CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException error) throws IOException {
      if (error instanceof NoSuchFileException
          || error instanceof FileSystemLoopException
          || file.endsWith("lost+found")) {
        LOG.debug("Skipped {}: {}", file, error.getClass().getSimpleName());
        return CONTINUE;
      }
      throw error;
    }
  }

  private static boolean isUnfinished(Path path) {
    return UNFINISHED_NAME.matcher(String.valueOf(path.getFileName())).matches();
  }
}
