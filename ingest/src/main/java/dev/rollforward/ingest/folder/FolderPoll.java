package dev.rollforward.ingest.folder;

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a folder's files, the oldest first. One that cannot be read holds up no other. */
final class FolderPoll {
  private static final long CHECKPOINT_BYTES = 64L << 20;

  private final String source;
  private final FolderSettings settings;
  private final PollContext drain;
  private final Map<String, Failure> failures;
  private final Map<String, FilePositions.Mark> known;
  private final Map<String, FilePositions.Mark> changed = new HashMap<>();
  private long unsavedBytes;

  /** Why a file, as it then was, could not be read. */
  record Failure(FileStamp stamp, String reason) {}

  FolderPoll(
      String source, FolderSettings settings, PollContext drain, Map<String, Failure> failures) {
    this.source = source;
    this.settings = settings;
    this.drain = drain;
    this.failures = failures;
    this.known = drain.filePositions().of(source);
  }

  /** The others are the files whose names do not match the pattern. */
  List<ReadProgress> run(Map<String, FileStamp> matching, Map<String, FileStamp> others) {
    Map<String, FilePositions.Mark> byInode = new HashMap<>();
    known.values().forEach(mark -> byInode.put(mark.stamp().inode(), mark));
    byInode.remove("");
    Map<String, FileStamp> files = new HashMap<>(matching);
    others.forEach(
        (name, stamp) -> {
          if (isRotatedUnread(name, stamp, byInode.get(stamp.inode()))
              && !matching.containsValue(stamp)) {
            files.put(name, stamp);
          }
        });
    failures.keySet().retainAll(files.keySet());

    List<ReadProgress> reaches = new ArrayList<>(List.of(ReadProgress.toItsEnd("", null)));
    files.entrySet().stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<String, FileStamp> file) -> file.getValue().modifiedNanos())
                .thenComparing(Map.Entry::getKey))
        .forEach(
            file ->
                take(file.getKey(), file.getValue(), byInode.get(file.getValue().inode()))
                    .ifPresent(reaches::add));

    Set<String> gone = new HashSet<>(known.keySet());
    gone.removeAll(files.keySet());
    checkpoint(gone);
    return reaches;
  }

  /** What was written just before a file got a name outside the pattern would else be lost. */
  private boolean isRotatedUnread(
      String name, FileStamp stamp, FilePositions.@Nullable Mark sameInode) {
    if (sameInode == null
        || sameInode.offset() == 0
        || (sameInode.isAtEnd() && stamp.size() <= sameInode.stamp().size())) {
      return false;
    }
    try {
      // An inode is given to a new file once its old one is deleted.
      return Prefixes.stillHolds(settings.path().resolve(name), stamp, sameInode);
    } catch (IOException toldWhenItIsTaken) {
      return true;
    }
  }

  /** Empty if the file was read to its end. */
  private Optional<ReadProgress> take(
      String name, FileStamp stamp, FilePositions.@Nullable Mark sameInode) {
    boolean isSettled = !stamp.modified().plus(settings.settle()).isAfter(drain.now());
    Failure failure = failures.get(name);
    if (failure == null || !failure.stamp().equals(stamp)) {
      failures.remove(name);
      try {
        boolean isAtEnd = read(name, stamp, sameInode, isSettled);
        Instant lastCommit = drain.intake().takeLastCommit();
        return isAtEnd
            ? Optional.empty()
            : Optional.of(
                new ReadProgress(
                    name,
                    lastCommit,
                    name + " ends in a record that is still being written",
                    false));
      } catch (IOException e) {
        failure = new Failure(stamp, RollforwardException.reasonOf(e));
        // A permission can be mended, and a file be moved back, with no change to its stamp.
        if (!(e instanceof FileSystemException)) {
          failures.put(name, failure);
        }
      }
    }
    return Optional.of(
        new ReadProgress(
            name,
            drain.intake().takeLastCommit(),
            "%s cannot be read: %s".formatted(name, failure.reason()),
            isSettled));
  }

  private boolean read(
      String name, FileStamp stamp, FilePositions.@Nullable Mark sameInode, boolean isSettled)
      throws IOException {
    FilePositions.Mark saved = known.get(name);
    Path file = settings.path().resolve(name);
    // An unchanged file is read on too, since the last pass may have been stopped halfway.
    FilePositions.Mark start =
        saved != null && saved.stamp().equals(stamp)
            ? saved
            : resume(file, stamp, saved, sameInode);
    if (!start.equals(saved)) {
      changed.put(name, start);
    }
    return start.isAtEnd()
        || new GrowingFile(file, settings, drain, (mark, bytes) -> advanced(name, mark, bytes))
            .readOn(start, isSettled)
            .isAtEnd();
  }

  /** The mark of the same inode is that of the name which a file had before it was moved. */
  private FilePositions.Mark resume(
      Path file,
      FileStamp stamp,
      FilePositions.@Nullable Mark saved,
      FilePositions.@Nullable Mark sameInode)
      throws IOException {
    for (FilePositions.Mark mark :
        Stream.of(sameInode, saved).filter(Objects::nonNull).distinct().toList()) {
      if (Prefixes.stillHolds(file, stamp, mark)) {
        return new FilePositions.Mark(
            stamp,
            mark.offset(),
            mark.line(),
            mark.digest(),
            mark.edges(),
            mark.endTaken() && mark.stamp().equals(stamp));
      }
    }
    if (saved != null) {
      drain.listener().note(file + " was replaced, and is read from its start.");
    }
    return Prefixes.start(stamp);
  }

  private void advanced(String name, FilePositions.Mark mark, long bytes) {
    changed.put(name, mark);
    unsavedBytes += bytes;
    if (unsavedBytes >= CHECKPOINT_BYTES) {
      checkpoint(Set.of());
    }
  }

  private void checkpoint(Set<String> gone) {
    drain.intake().flush();
    if (!changed.isEmpty() || !gone.isEmpty()) {
      drain.filePositions().save(source, changed, gone);
    }
    changed.clear();
    unsavedBytes = 0;
    drain.fence().run();
  }
}
