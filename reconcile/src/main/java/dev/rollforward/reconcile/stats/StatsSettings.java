package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.program.Program;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code stats} section.
 *
 * @param hostZone the zone of the times that GoldenGate prints
 * @param lag how long after its commit a change may be counted
 * @param reach how far a window may reach beyond the day that it checks
 * @param ignored processes, trails and targets that do not lead to the log, in lower case
 * @param encoding null for UTF-8, or for the encoding that a file's byte order mark names
 */
public record StatsSettings(
    @Nullable Path folder,
    @Nullable Program command,
    ZoneId hostZone,
    Duration lag,
    Duration reach,
    Set<String> ignored,
    @Nullable Charset encoding) {

  public boolean ignores(String name) {
    return ignored.contains(name.toLowerCase(Locale.ROOT));
  }
}
