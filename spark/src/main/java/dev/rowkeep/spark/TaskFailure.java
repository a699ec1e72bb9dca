package dev.rowkeep.spark;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.spi.Problem;

/** Carries a problem from an executor to the driver. Spark's pages show it, so it has no cause. */
final class TaskFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  TaskFailure(Problem problem) {
    super(Json.write(problem));
  }

  Problem problem() {
    return Json.read(requireNonNull(getMessage()), Problem.class);
  }
}
