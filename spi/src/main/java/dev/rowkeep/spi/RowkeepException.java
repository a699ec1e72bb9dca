package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/** The one exception that reaches users. */
public final class RowkeepException extends RuntimeException {
  private final Problem problem;

  public RowkeepException(ErrorCode code, String message, String fix) {
    this(code, message, fix, null);
  }

  public RowkeepException(ErrorCode code, String message, String fix, @Nullable Throwable cause) {
    this(new Problem(code, message, fix), cause);
  }

  public RowkeepException(Problem problem) {
    this(problem, null);
  }

  public RowkeepException(Problem problem, @Nullable Throwable cause) {
    super(problem.message(), cause);
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }

  public RowkeepException with(Remedy... remedies) {
    return new RowkeepException(problem.with(remedies), getCause());
  }

  /** Adds to what is known of its subject. */
  public RowkeepException about(Subject subject) {
    return new RowkeepException(problem.about(subject), getCause());
  }
}
