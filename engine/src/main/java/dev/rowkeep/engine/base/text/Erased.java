package dev.rowkeep.engine.base.text;

import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import java.util.List;

/** What is left of messages that may have quoted a purged cell: their codes. */
public final class Erased {
  public static final String MESSAGE =
      "This message was erased when data was purged from the table.";

  private Erased() {}

  public static Problem problem(Problem problem) {
    return new Problem(problem.code(), MESSAGE, "Try again to see whether it still holds.");
  }

  public static List<Warning> warnings(List<Warning> warnings) {
    return warnings.stream().map(each -> new Warning(each.code(), MESSAGE)).distinct().toList();
  }
}
