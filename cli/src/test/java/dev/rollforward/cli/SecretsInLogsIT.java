package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.logging.LogLevel;
import dev.rollforward.standin.datahub.DataHubStandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Everything that holds a secret fails or works here, with the real libraries, at the level that
 * shows the most.
 */
class SecretsInLogsIT extends ServiceFixture {
  private final DataHubStandIn dataHub = DataHubStandIn.start();
  private int closedPort;

  @BeforeEach
  void findAClosedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    environment = new HashMap<>(DataHubStandIn.ENVIRONMENT);
    environment.put("SECRET", "hunter2");
  }

  @AfterEach
  void stopDataHub() {
    dataHub.close();
  }

  @Test
  void sourcesMailAndCommandsLogTheirFailuresWithoutSecrets() throws Exception {
    write(
        "rollforward.yaml",
        SETTINGS
            + """
                after-publish: ['false', '${SECRET}']
            stats: {command: [sh, -c, 'echo $0; echo $0 >&2; exit 1', '${SECRET}']}
            mail: {host: 127.0.0.1, port: PORT, user: me, password: '${SECRET}', from: a@example.com, to: b@example.com}
            sources:
              - {type: datahub, table: orders, endpoint: 'DATAHUB', project: shop, topic: missing}
              - {type: datahub, table: orders, endpoint: 'http://127.0.0.1:PORT', project: shop, topic: away, retry-for: 0s}
              - type: kafka
                servers: 127.0.0.1:PORT
                topics: orders
                timeout: 1s
                properties:
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: MODULE required username="me" password="${SECRET}";
                  unknown.password: ${SECRET}
              - type: kafka
                group: malformed
                servers: 127.0.0.1:PORT
                topics: orders
                properties:
                  security.protocol: SASL_PLAINTEXT
                  sasl.mechanism: PLAIN
                  sasl.jaas.config: MODULE required username="me" password=my ${SECRET};
            """
                .replace("PORT", "" + closedPort)
                .replace("DATAHUB", "" + dataHub.endpoint())
                .replace("MODULE", "org.apache.kafka.common.security.plain.PlainLoginModule"));
    ok("load orders base.csv --ds 20161208");

    assertThat(shown("check"))
        .contains("WARN library=org.apache.kafka", "INFO library=org.apache.kafka");
    assertThat(shown("ingest")).contains("NoSuchTopic", "shop/away", "the login cannot be read");
    assertThat(shown("merge --through 20161209 --mail"))
        .contains("DEBUG", "after-publish", "Cannot");
    logLevel = LogLevel.DEBUG;
    serve("10 01:30");
    assertThat(withoutSecrets(String.join("\n", log)))
        .contains("ERROR source=\"Kafka source malformed\"", "stats.command");
  }

  @Test
  void aLedgerOrAWarehouseThatIsDownShowsNoSecret() throws IOException {
    write(
        "rollforward.yaml",
        SETTINGS,
        "ledger: jdbc:postgresql://127.0.0.1:" + closedPort + "/ledger?user=me&password=${SECRET}");
    assertThat(shown("status")).contains("Cannot use the ledger");

    write(
        "rollforward.yaml",
        SETTINGS,
        "warehouse: {type: maxcompute, endpoint: 'http://127.0.0.1:"
            + closedPort
            + "', project: shop, retry-for: 0s}");
    assertThat(shown("status")).contains("Check warehouse.endpoint", "MaxCompute");
  }

  @Test
  void aStackTraceDoesNotQuoteTheSettings() throws IOException {
    write("rollforward.yaml", SETTINGS, "mail: {password: hunter2: x}");
    assertThat(shown("status")).contains("it is not YAML", "\tat ");

    write("rollforward.yaml", SETTINGS, "max-clock-skew: ${SECRET}");
    assertThat(shown("status")).contains("'${SECRET}' is not a duration");
  }

  private String shown(String command) {
    CommandResult result = run(command + " --log-level debug --verbose");
    return withoutSecrets(result.out() + result.err());
  }

  private String withoutSecrets(String text) {
    assertThat(text).doesNotContain(environment.values());
    return text;
  }
}
