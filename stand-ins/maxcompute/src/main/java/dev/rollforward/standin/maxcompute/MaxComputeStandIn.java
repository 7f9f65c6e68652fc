package dev.rollforward.standin.maxcompute;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;

/** A loopback server, in a JVM of its own, that the MaxCompute SDK talks to as to the service. */
public final class MaxComputeStandIn implements AutoCloseable {
  private static final String PROJECT = "stand_in";
  private static final String ACCESS_ID = "stand-in-id";
  private static final String ACCESS_KEY = "stand-in-secret";

  private final ServerProcess server;

  private MaxComputeStandIn(ServerProcess server) {
    this.server = server;
  }

  /** Starts an empty project on a free port, and waits until it is ready. It ends with this JVM. */
  public static MaxComputeStandIn start() {
    return start(0);
  }

  static MaxComputeStandIn start(int port) {
    return new MaxComputeStandIn(
        ServerProcess.start(List.of(Integer.toString(port), PROJECT, ACCESS_ID, ACCESS_KEY)));
  }

  /** The endpoint of both the service and Tunnel. */
  public String endpoint() {
    return server.endpoint();
  }

  public String project() {
    return PROJECT;
  }

  public String accessId() {
    return ACCESS_ID;
  }

  public String accessKey() {
    return ACCESS_KEY;
  }

  /** The text of each SQL instance, in order, whatever its outcome. Estimates are left out. */
  public List<String> statements() {
    return control("GET", "statements");
  }

  /** Returns the table names in lower case, sorted. */
  public List<String> tableNames() {
    return control("GET", "tables");
  }

  /** The ids of the instances that have not ended. */
  public List<String> runningInstances() {
    return control("GET", "running");
  }

  /** Every table as JSON, with its rows and the times of its partitions. */
  public String backup() {
    return control("GET", "backup").get(0);
  }

  /** Puts the tables of a {@link #backup} in the place of any with their names. */
  public void restore(String backup) {
    control("POST", "backup", backup);
  }

  /**
   * Makes a fault happen the next few times that it can.
   *
   * @param match part of the SQL text, or of the table's name for Tunnel; "" matches all
   */
  public void inject(Fault fault, String match, int times) {
    control(
        "POST",
        "faults?fault=" + fault + "&times=" + times + "&match=" + URLEncoder.encode(match, UTF_8));
  }

  /** Forgets the faults that have not happened yet, and lets held instances run. */
  public void clearFaults() {
    control("DELETE", "faults");
  }

  @Override
  public void close() {
    server.close();
  }

  void awaitExit() throws InterruptedException {
    server.awaitExit();
  }

  private List<String> control(String method, String path) {
    return control(method, path, "");
  }

  private List<String> control(String method, String path, String body) {
    try {
      URL url = URI.create(endpoint() + "/stand-in/" + path).toURL();
      HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
      connection.setRequestMethod(method);
      if (!body.isEmpty()) {
        connection.setDoOutput(true);
        connection.getOutputStream().write(body.getBytes(UTF_8));
      }
      try (InputStream reply = connection.getInputStream()) {
        String lines = new String(reply.readAllBytes(), UTF_8);
        return lines.lines().map(line -> URLDecoder.decode(line, UTF_8)).toList();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot reach the MaxCompute stand-in at " + endpoint(), e);
    }
  }
}
