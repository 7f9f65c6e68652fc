package dev.rollforward.standin.maxcompute.server;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A statement that has passed its checks, ready to be estimated or run. */
record Plan(LongSupplier inputBytes, Supplier<Outcome> outcome) {
  static Plan ofEffect(Runnable effect) {
    return new Plan(() -> 0, () -> Outcome.ofEffect(effect));
  }

  /** Computes all results first, and then applies them one after another. */
  static Plan inTurn(List<Plan> plans) {
    return new Plan(
        () -> plans.stream().mapToLong(plan -> plan.inputBytes().getAsLong()).sum(),
        () -> {
          List<Outcome> outcomes = plans.stream().map(plan -> plan.outcome().get()).toList();
          return Outcome.ofEffect(() -> outcomes.forEach(outcome -> outcome.effect().run()));
        });
  }
}
