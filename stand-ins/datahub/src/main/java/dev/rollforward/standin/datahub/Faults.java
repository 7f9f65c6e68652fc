package dev.rollforward.standin.datahub;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/**
 * The faults that a test has injected. Each kind of call has a queue, and each request takes one
 * entry from it.
 */
public final class Faults {
  /** An action to run before a request is served, and whether the reply then arrives. */
  record Fault(Runnable before, boolean losesReply) {}

  private static final Fault NONE = new Fault(() -> {}, false);

  private final Map<Call, Deque<Fault>> queues = new EnumMap<>(Call.class);

  Faults() {}

  /** The requests are carried out, and then their connections are closed. */
  public Faults loseReplies(Call call, int times) {
    return add(call, times, new Fault(() -> {}, true));
  }

  public Faults throttle(Call call, int times) {
    return refuse(call, times, new Refusal(429, "LimitExceeded", "The request rate is too high"));
  }

  public Faults failInternally(Call call, int times) {
    return refuse(call, times, new Refusal(500, "InternalServerError", "Try again later"));
  }

  public Faults denyPermission(Call call, int times) {
    return refuse(call, times, new Refusal(403, "NoPermission", "The action is not allowed"));
  }

  /** Lets some requests succeed, so that the next fault hits a later request. */
  public Faults pass(Call call, int times) {
    return add(call, times, NONE);
  }

  /** Runs an action, such as a split, between a request's arrival and its answer. */
  public Faults before(Call call, Runnable action) {
    return add(call, 1, new Fault(action, false));
  }

  public synchronized void clear() {
    queues.clear();
  }

  /** Whether every injected fault has happened. */
  public synchronized boolean areSpent() {
    return queues.values().stream().allMatch(Deque::isEmpty);
  }

  synchronized Fault next(Call call) {
    Deque<Fault> queue = queues.get(call);
    return queue == null || queue.isEmpty() ? NONE : queue.remove();
  }

  private Faults refuse(Call call, int times, Refusal refusal) {
    Runnable refuse =
        () -> {
          throw refusal;
        };
    return add(call, times, new Fault(refuse, false));
  }

  private synchronized Faults add(Call call, int times, Fault fault) {
    queues
        .computeIfAbsent(call, unused -> new ArrayDeque<>())
        .addAll(Collections.nCopies(times, fault));
    return this;
  }
}
