package dev.rowkeep.app.cli;

import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.manage.status.Statuses.State;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import java.time.Instant;
import java.util.List;

/** Exit statuses. */
final class Exit {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;
  static final int HELD = 3;

  private Exit() {}

  static int of(Problem problem) {
    return problem.code().category() == ErrorCode.Category.USAGE ? USAGE : FAILED;
  }

  static int of(List<Run> runs) {
    List<Outcome> outcomes = runs.stream().map(Run::outcome).toList();
    return outcomes.contains(Outcome.FAILED)
        ? FAILED
        : outcomes.contains(Outcome.HELD) ? HELD : DONE;
  }

  /** A cancelled sync is no failure; if none follows it, the connection becomes overdue. */
  static int of(List<ConnectionStatus> statuses, Instant now) {
    if (statuses.stream()
        .anyMatch(
            each ->
                (each.problem() != null && each.status() != State.CANCELLED)
                    || each.timing().isOverdue(now))) {
      return FAILED;
    }
    return statuses.stream()
                .anyMatch(each -> each.status() == State.OUT_OF_DATE && !each.timing().running())
            || statuses.stream()
                .flatMap(each -> each.streams().stream())
                .anyMatch(
                    each ->
                        each.on() && each.last() != null && each.last().outcome() == Outcome.HELD)
        ? HELD
        : DONE;
  }
}
