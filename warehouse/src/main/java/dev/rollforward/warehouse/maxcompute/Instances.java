package dev.rollforward.warehouse.maxcompute;

import com.aliyun.odps.Instance;
import com.aliyun.odps.NoSuchObjectException;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.Task;
import com.aliyun.odps.options.CreateInstanceOption;
import com.aliyun.odps.task.SQLCostTask;
import com.aliyun.odps.task.SQLTask;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.WarehouseException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Submits statements as instances, waits for them and stops them. */
final class Instances {
  private static final String TASK = "rollforward";
  private static final Duration LONGEST_POLL = Duration.ofSeconds(5);
  private static final Duration STOP_LIMIT = Duration.ofMinutes(10);
  private static final Duration GUARD_PERIOD = Duration.ofSeconds(15);

  private final Odps odps;
  private final Requests requests;
  private final Duration timeout;
  private final String hints;

  Instances(Odps odps, Requests requests, MaxComputeProject project) {
    this.odps = odps;
    this.requests = requests;
    this.timeout = project.timeout();
    // Projects differ in their defaults, and each of these changes what a statement means.
    this.hints =
        JsonNodeFactory.instance
            .objectNode()
            .put("odps.sql.type.system.odps2", "true")
            .put("odps.sql.decimal.odps2", "true")
            .put("odps.sql.hive.compatible", "false")
            .put("odps.sql.timezone", project.zone().getId())
            .toString();
  }

  /** Returns the instance's id. Submitting again under one id finds the first instance. */
  String submit(Sql sql, String submissionId) {
    SQLTask task = new SQLTask();
    task.setQuery(sql.text());
    return submit("submit " + sql.template(), task, submissionId);
  }

  String submitEstimate(Sql sql, String submissionId) {
    SQLCostTask task = new SQLCostTask();
    task.setQuery(sql.text());
    return submit("ask for the cost of " + sql.template(), task, submissionId);
  }

  private String submit(String action, Task task, String submissionId) {
    task.setName(TASK);
    task.setProperty("settings", hints);
    CreateInstanceOption option =
        new CreateInstanceOption.Builder().setUniqueIdentifyID(submissionId).build();
    return requests.call(action, () -> odps.instances().create(List.of(task), option).getId());
  }

  /**
   * Waits for an instance to end, and returns the service's message if it did not succeed.
   *
   * @param fence runs now and then. If it throws, or time runs out, the instance is stopped
   */
  Optional<String> await(String instanceId, Runnable fence) {
    boolean ended = endsWithin(instanceId, timeout, () -> stopIfItThrows(instanceId, fence));
    if (!ended) {
      stop(instanceId);
    }
    Optional<String> failure = failureOf(instanceId);
    return ended
        ? failure
        : failure.map(
            unused ->
                "it was stopped after warehouse.timeout, %s s. Raise that if the work needs longer"
                    .formatted(timeout.toSeconds()));
  }

  /** Returns once the instance has ended, whether by this call or by itself. */
  void stop(String instanceId) {
    requests.call(
        "stop the instance " + instanceId, () -> requestStop(odps.instances().get(instanceId)));
    if (!endsWithin(instanceId, STOP_LIMIT, () -> {})) {
      throw new WarehouseException(
          "Cannot stop the instance %s: it is still running. No other writer was started.\nStop it in the MaxCompute console, then try again."
              .formatted(instanceId));
    }
  }

  /** False also for one that the service no longer remembers. */
  boolean isRunning(String instanceId) {
    return requests.call(
        "follow the instance " + instanceId,
        () -> {
          Instance instance = odps.instances().get(instanceId);
          try {
            instance.reload();
          } catch (NoSuchObjectException forgotten) {
            return false;
          }
          return !instance.isTerminated();
        });
  }

  String resultOf(String instanceId) {
    return requests.call(
        "read the result of the instance " + instanceId,
        () -> String.join("\n", odps.instances().get(instanceId).getTaskResults().values()));
  }

  private static boolean requestStop(Instance instance) throws OdpsException {
    try {
      instance.stop();
      return true;
    } catch (OdpsException e) {
      if (instance.isTerminated()) {
        return false;
      }
      throw e;
    }
  }

  private void stopIfItThrows(String instanceId, Runnable fence) {
    try {
      fence.run();
    } catch (RuntimeException e) {
      stop(instanceId);
      throw e;
    }
  }

  private Optional<String> failureOf(String instanceId) {
    List<Instance.TaskStatus.Status> statuses =
        requests.call(
            "read the outcome of the instance " + instanceId,
            () ->
                odps.instances().get(instanceId).getTaskStatus().values().stream()
                    .map(Instance.TaskStatus::getStatus)
                    .toList());
    // The SDK's own isSuccessful() takes an instance with no task for a success.
    if (statuses.equals(List.of(Instance.TaskStatus.Status.SUCCESS))) {
      return Optional.empty();
    }
    return Optional.of(
        statuses.contains(Instance.TaskStatus.Status.FAILED)
            ? requests.redact(resultOf(instanceId)).strip()
            : "someone stopped it");
  }

  private boolean endsWithin(String instanceId, Duration limit, Runnable nowAndThen) {
    long start = System.nanoTime();
    long lastGuard = start;
    while (!requests.call(
        "follow the instance " + instanceId,
        () -> odps.instances().get(instanceId).isTerminated())) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (waited.compareTo(limit) > 0) {
        return false;
      }
      if (System.nanoTime() - lastGuard > GUARD_PERIOD.toNanos()) {
        nowAndThen.run();
        lastGuard = System.nanoTime();
      }
      // A fifth of the time so far: quick statements end promptly, and slow ones cost few requests.
      Requests.sleep(Collections.min(List.of(waited.dividedBy(5).plusMillis(20), LONGEST_POLL)));
    }
    return true;
  }
}
