package dev.rowkeep.engine.base.sql;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Watch;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Breaks off the statement that a thread is running, and refuses its later ones. */
public final class Breaker {
  private static final ThreadLocal<Breaker> INNERMOST = new ThreadLocal<>();

  private final @Nullable Breaker outer = INNERMOST.get();
  private volatile boolean isTripped;

  private Breaker() {}

  /**
   * Runs work whose SQL fails as cancelled once {@code isUnwanted} holds. That is asked from
   * another thread, a few times a second, and must not block. Transactions can still be ended.
   */
  public static <T> T when(BooleanSupplier isUnwanted, Supplier<T> work) {
    Breaker breaker = new Breaker();
    Thread thread = Thread.currentThread();
    INNERMOST.set(breaker);
    Watch watch =
        new Watch(
            () -> breaker.isTripped || isUnwanted.getAsBoolean(),
            () -> {
              breaker.isTripped = true;
              Sql.cancelStatementOf(thread);
            });
    try (watch) {
      return work.get();
    } finally {
      INNERMOST.set(breaker.outer);
    }
  }

  /** Throws if this thread's work has been broken off. */
  public static void check() {
    for (Breaker breaker = INNERMOST.get(); breaker != null; breaker = breaker.outer) {
      if (breaker.isTripped) {
        throw cancelled();
      }
    }
  }

  public static RowkeepException cancelled() {
    return new RowkeepException(
        ErrorCode.CANCELLED, "The query was stopped.", "Run it again when you are ready.");
  }
}
