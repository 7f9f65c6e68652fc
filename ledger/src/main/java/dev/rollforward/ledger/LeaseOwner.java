package dev.rollforward.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A process that can own a lease.
 *
 * @param pidNamespace where the process id is valid; empty if that is unknown
 * @param startedAt tells the process from a later one that got the same id
 */
record LeaseOwner(String host, String pidNamespace, long pid, long startedAt) {
  private static final Logger LOG = LoggerFactory.getLogger(LeaseOwner.class);

  // The system derives a start time from its boot time, which moves when the clock is set.
  private static final long START_TOLERANCE_MILLIS = 60_000;

  static LeaseOwner thisProcess() {
    ProcessHandle self = ProcessHandle.current();
    return new LeaseOwner(hostName(), pidNamespaceOf(self), self.pid(), startOf(self).orElse(0L));
  }

  /**
   * An observer in the same PID namespace sees at once that this process has died. Any other
   * observer goes by the heartbeat. For example, two containers can have the same host name, and
   * neither can see the processes of the other.
   */
  boolean isAlive(LeaseOwner observer, long millisSinceHeartbeat) {
    boolean isVisible =
        !pidNamespace.isEmpty()
            && pidNamespace.equals(observer.pidNamespace)
            && host.equals(observer.host);
    return millisSinceHeartbeat < Leases.EXPIRY.toMillis()
        && (!isVisible || (isRunning() && !isZombie()));
  }

  /** A zombie has ended, but its parent has not yet collected its exit status. */
  private boolean isZombie() {
    try {
      return new String(Files.readAllBytes(Path.of("/proc", Long.toString(pid), "stat")), UTF_8)
          .matches("(?s).*\\) Z [^)]*");
    } catch (IOException e) {
      LOG.debug("Cannot read the state of process {}", pid, e);
      return false;
    }
  }

  private boolean isRunning() {
    return ProcessHandle.of(pid)
        .map(process -> startOf(process).orElse(startedAt))
        .filter(start -> Math.abs(start - startedAt) < START_TOLERANCE_MILLIS)
        .isPresent();
  }

  private static Optional<Long> startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli);
  }

  /**
   * Includes the boot id, because every Linux machine gives its first namespace the same number.
   */
  private static String pidNamespaceOf(ProcessHandle self) {
    if (!"Linux".equals(System.getProperty("os.name"))) {
      return "host";
    }
    try {
      Path process = Path.of("/proc/self");
      if (!Files.readSymbolicLink(process).toString().equals(Long.toString(self.pid()))) {
        // This /proc belongs to another namespace, so it shows the wrong process for each id.
        return "";
      }
      String boot = Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id")).get(0);
      return boot + " " + Files.readSymbolicLink(process.resolve("ns/pid"));
    } catch (IOException e) {
      LOG.debug("Cannot read the PID namespace, so only heartbeats show who is alive", e);
      return "";
    }
  }

  private static String hostName() {
    // The kernel's answer needs no name lookup, which can hang or fail.
    Path kernelName = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.isReadable(kernelName)
          ? Files.readAllLines(kernelName).get(0)
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      LOG.debug("Cannot read the host name, so only heartbeats show who is alive", e);
      return "unnamed-" + UUID.randomUUID();
    }
  }
}
