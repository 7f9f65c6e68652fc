package dev.rollforward.ingest.folder;

import dev.rollforward.ingest.source.FilePositions.Mark;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a folder's files, oldest first. A file that cannot be read does not hold up the
 * others.
 */
final class FolderPoll {
  private static final long CHECKPOINT_BYTES = 64L << 20;

  private final FolderSettings settings;
  private final PollContext context;
  private final Map<String, Failure> failures;
  private final Map<String, Mark> known;
  private final Map<String, Mark> changed = new HashMap<>();
  private long unsavedBytes;

  /** Why a file could not be read, and its state at that time. */
  record Failure(FileStamp stamp, String reason) {}

  FolderPoll(FolderSettings settings, PollContext context, Map<String, Failure> failures) {

    this.settings = settings;
    this.context = context;
    this.failures = failures;
    this.known = context.filePositions().of(settings.sourceId());
  }

  /**
   * Reads the files.
   *
   * @param others the files whose names do not match the pattern
   */
  List<ReadProgress> run(Map<String, FileStamp> matching, Map<String, FileStamp> others) {
    Map<String, Mark> byInode = new HashMap<>();
    known.values().forEach(mark -> byInode.put(mark.stamp().inode(), mark));
    byInode.remove("");
    // The order by name decides between files of the same age.
    Map<String, FileStamp> files = new TreeMap<>(matching);
    others.forEach(
        (name, stamp) -> {
          if (isRotatedUnread(name, stamp, byInode.get(stamp.inode()))
              && !matching.containsValue(stamp)) {
            files.put(name, stamp);
          }
        });
    failures.keySet().retainAll(files.keySet());

    List<ReadProgress> progress = new ArrayList<>(List.of(ReadProgress.toItsEnd("", null)));
    List<Map.Entry<String, FileStamp>> oldestFirst = new ArrayList<>(files.entrySet());
    oldestFirst.sort(Comparator.comparing(file -> file.getValue().modifiedNanos()));
    for (Map.Entry<String, FileStamp> file : oldestFirst) {
      FileStamp stamp = file.getValue();
      take(file.getKey(), stamp, byInode.get(stamp.inode())).ifPresent(progress::add);
    }

    Set<String> gone = new HashSet<>(known.keySet());
    gone.removeAll(files.keySet());
    checkpoint(gone);
    return progress;
  }

  /**
   * Whether a file was renamed out of the pattern with records still unread, as when a.jsonl is
   * rotated to a.jsonl.1. Those records would otherwise be lost.
   */
  private boolean isRotatedUnread(String name, FileStamp stamp, @Nullable Mark sameInode) {
    if (sameInode == null
        || sameInode.offset() == 0
        || (sameInode.isAtEnd() && stamp.size() <= sameInode.stamp().size())) {
      return false;
    }
    try {
      // The content is compared too, because a new file can get the inode of a deleted one.
      return FileDigests.stillStartsWith(settings.path().resolve(name), stamp, sameInode);
    } catch (IOException ignored) {
      // Reading the file will report the same error.

      return true;
    }
  }

  /** Reads one file. The result is empty if the file was read to its end. */
  private Optional<ReadProgress> take(String name, FileStamp stamp, @Nullable Mark sameInode) {
    boolean isSettled = !stamp.modified().plus(settings.settle()).isAfter(context.now());
    Failure failure = failures.get(name);
    if (failure == null || !failure.stamp().equals(stamp)) {
      failures.remove(name);
      try {
        boolean isAtEnd = read(name, stamp, sameInode, isSettled);
        Instant lastCommit = context.session().takeLastCommit();
        String unread = name + " ends in a record that is still being written";
        return isAtEnd
            ? Optional.empty()
            : Optional.of(new ReadProgress(name, lastCommit, unread, false));
      } catch (IOException e) {
        failure = new Failure(stamp, RollforwardException.reasonOf(e));
        // A file system error is not remembered, because fixing a permission or moving the file
        // back does not change its stamp.
        if (!(e instanceof FileSystemException)) {
          failures.put(name, failure);
        }
      }
    }
    String unread = "%s cannot be read: %s".formatted(name, failure.reason());
    return Optional.of(
        new ReadProgress(name, context.session().takeLastCommit(), unread, isSettled));
  }

  private boolean read(String name, FileStamp stamp, @Nullable Mark sameInode, boolean isSettled)
      throws IOException {
    Mark saved = known.get(name);
    Path file = settings.path().resolve(name);
    // An unchanged file is read from its mark too, because the last poll may have stopped halfway.
    Mark start =
        saved != null && saved.stamp().equals(stamp)
            ? saved
            : resume(file, stamp, saved, sameInode);
    if (!start.equals(saved)) {
      changed.put(name, start);
    }
    return start.isAtEnd()
        || new GrowingFile(file, settings, context, (mark, bytes) -> advanced(name, mark, bytes))
            .readOn(start, isSettled)
            .isAtEnd();
  }

  /**
   * Finds where to go on in a changed file. If it was renamed, {@code sameInode} is the mark saved
   * under its old name.
   */
  private Mark resume(Path file, FileStamp stamp, @Nullable Mark saved, @Nullable Mark sameInode)
      throws IOException {
    for (Mark mark : Stream.of(sameInode, saved).filter(Objects::nonNull).distinct().toList()) {
      if (FileDigests.stillStartsWith(file, stamp, mark)) {
        return mark.with(stamp, mark.endTaken() && mark.stamp().equals(stamp));
      }
    }
    if (saved != null) {
      context.listener().note(file + " was replaced, and is read from its start.");
    }
    return FileDigests.start(stamp);
  }

  private void advanced(String name, Mark mark, long bytes) {
    changed.put(name, mark);
    unsavedBytes += bytes;
    if (unsavedBytes >= CHECKPOINT_BYTES) {
      checkpoint(Set.of());
    }
  }

  private void checkpoint(Set<String> gone) {
    context.session().flush();
    if (!changed.isEmpty() || !gone.isEmpty()) {
      context.filePositions().save(settings.sourceId(), changed, gone);
    }
    changed.clear();
    unsavedBytes = 0;
    context.fence().run();
  }
}
