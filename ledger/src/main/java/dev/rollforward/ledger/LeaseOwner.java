package dev.rollforward.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** A process that can hold a lease. Its start tells it from a later one with the same id. */
record LeaseOwner(String host, long pid, long startedAt) {
  // The system derives a start time from its boot time, which moves when the clock is set.
  private static final long START_TOLERANCE_MILLIS = 60_000;

  static LeaseOwner thisProcess() {
    ProcessHandle self = ProcessHandle.current();
    return new LeaseOwner(hostName(), self.pid(), startOf(self).orElse(0L));
  }

  /** On the judge's own host, a death is seen at once. */
  boolean isAlive(LeaseOwner judge, long silentMillis) {
    return silentMillis < Leases.EXPIRY.toMillis()
        && (!host.equals(judge.host) || (isRunning() && !isZombie()));
  }

  /** Killed, but not yet collected by its parent. */
  private boolean isZombie() {
    try {
      return new String(Files.readAllBytes(Path.of("/proc", Long.toString(pid), "stat")), UTF_8)
          .matches("(?s).*\\) Z [^)]*");
    } catch (IOException ignored) {
      return false;
    }
  }

  private boolean isRunning() {
    return ProcessHandle.of(pid)
        .filter(
            process ->
                startOf(process)
                    .map(start -> Math.abs(start - startedAt) < START_TOLERANCE_MILLIS)
                    .orElse(true))
        .isPresent();
  }

  private static Optional<Long> startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli);
  }

  private static String hostName() {
    // The kernel's answer needs no name lookup, which can hang or fail.
    Path kernelName = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.isReadable(kernelName)
          ? Files.readAllLines(kernelName).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException ignored) {
      // A name of its own: others then judge this process by its heartbeat alone.
      return "unnamed-" + UUID.randomUUID();
    }
  }
}
