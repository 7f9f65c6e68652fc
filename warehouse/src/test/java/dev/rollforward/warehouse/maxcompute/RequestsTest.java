package dev.rollforward.warehouse.maxcompute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.warehouse.Credentials;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RequestsTest {
  private static final Credentials CREDENTIALS = new Credentials("dummy-id", "dummy-key", null);

  private final List<String> notes = new ArrayList<>();
  private final AtomicInteger tries = new AtomicInteger();

  @Test
  void aTransientFailureIsRetriedAndNotedOnce() {
    try (Requests requests = retryingFor(Duration.ofMinutes(10))) {
      assertThat(requests.call("read", () -> failTimes(2))).isEqualTo(3);
    }
    assertThat(notes).containsExactly("Trying again to read: no route");
  }

  @Test
  void anEndpointThatHasNeverAnsweredGetsThreeTries() {
    try (Requests requests = retryingFor(Duration.ofMinutes(10))) {
      assertThatThrownBy(() -> requests.call("read", () -> failTimes(3)))
          .hasMessageContainingAll("Cannot read after 3 tries: no route", "warehouse.endpoint");
    }
  }

  @Test
  void aLimitOfZeroAllowsOneTry() {
    try (Requests requests = retryingFor(Duration.ZERO)) {
      assertThatThrownBy(() -> requests.call("read", () -> failTimes(1)))
          .hasMessageStartingWith("Cannot read: no route");
    }
    assertThat(notes).isEmpty();
  }

  @Test
  void aLastingFailureIsNotRetried() {
    try (Requests requests = retryingFor(Duration.ofMinutes(10))) {
      assertThatThrownBy(() -> requests.call("read", () -> Integer.parseInt("x")))
          .hasMessageStartingWith("Cannot read: ");
    }
    assertThat(notes).isEmpty();
  }

  @Test
  void anInterruptEndsThePauseAndStaysSet() {
    Thread caller = Thread.currentThread();
    try (Requests requests =
        new Requests(CREDENTIALS, Duration.ofMinutes(10), note -> caller.interrupt())) {
      assertThatThrownBy(() -> requests.call("read", () -> failTimes(1)))
          .hasMessageContaining("Stopped while waiting");
    }
    assertThat(Thread.interrupted()).isTrue();
  }

  private Requests retryingFor(Duration limit) {
    return new Requests(CREDENTIALS, limit, notes::add);
  }

  private int failTimes(int times) throws IOException {
    if (tries.incrementAndGet() <= times) {
      throw new IOException("no route");
    }
    return tries.get();
  }
}
