package dev.rollforward.reconcile.program;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A program and its arguments, which no shell reads.
 *
 * @param key the setting that names it, which is all that is shown: an argument may be a password
 */
public record Program(String key, List<String> arguments, Path workingFolder, Duration timeout) {

  /** Ends a process and its children. What is still in its pipe stays readable. */
  public static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public String toString() {
    return key;
  }
}
