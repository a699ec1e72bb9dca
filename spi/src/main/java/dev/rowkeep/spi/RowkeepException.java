package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/** The one exception that reaches users. */
public final class RowkeepException extends RuntimeException {
  private final Problem problem;

  public RowkeepException(ErrorCode code, String message, String fix) {
    this(code, message, fix, null);
  }

  public RowkeepException(ErrorCode code, String message, String fix, @Nullable Throwable cause) {
    super(message, cause);
    this.problem = new Problem(code, message, fix);
  }

  public Problem problem() {
    return problem;
  }
}
