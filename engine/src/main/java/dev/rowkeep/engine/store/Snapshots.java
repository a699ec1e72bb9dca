package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Breaker;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.function.Function;
import java.util.function.Supplier;

/** The rules that a store's readers follow, so that none of them holds up a commit. */
public final class Snapshots {
  private static final int MOST_TRIES = 10;

  private final ThreadLocal<Boolean> isReading = ThreadLocal.withInitial(() -> false);

  /** One try of a reader, as the store's commits know of it. */
  public interface Attempt extends AutoCloseable {
    /** Whether a commit needs it out of the way. It never blocks, and once true it stays so. */
    boolean mustGiveWay();

    @Override
    default void close() {}
  }

  public boolean isOpenOnThisThread() {
    return isReading.get();
  }

  /** Such a write could wait for its own snapshot, and would be repeated with it. */
  public void refuseWriteInside() {
    if (isOpenOnThisThread()) {
      throw new IllegalStateException("The store cannot be changed from inside a snapshot.");
    }
  }

  public <T> T once(Supplier<T> transaction) {
    boolean before = isOpenOnThisThread();
    isReading.set(true);
    try {
      return transaction.get();
    } finally {
      isReading.set(before);
    }
  }

  /**
   * Runs a reader that may take long. It starts again whenever it must give way, and ends if its
   * thread is interrupted.
   *
   * @param transaction runs a function in a new snapshot, and takes back its work if that throws
   */
  public <T> T givingWay(
      Supplier<Attempt> attempts,
      Function<Function<Sql, T>, T> transaction,
      Function<Sql, T> reader) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      try (Attempt attempt = attempts.get()) {
        try {
          return once(() -> transaction.apply(sql -> read(attempt, () -> reader.apply(sql))));
        } catch (RuntimeException failure) {
          if (!attempt.mustGiveWay() || Thread.currentThread().isInterrupted()) {
            throw failure;
          }
        }
      }
      Breaker.check();
    }
    throw new RowkeepException(
        ErrorCode.TIMED_OUT,
        "This read had to start again %d times, to let large syncs or changes of columns through."
            .formatted(MOST_TRIES),
        "Try again when fewer syncs are running, or ask for less.");
  }

  private static <T> T read(Attempt attempt, Supplier<T> reader) {
    Thread thread = Thread.currentThread();
    T result = Breaker.when(() -> thread.isInterrupted() || attempt.mustGiveWay(), reader);
    if (attempt.mustGiveWay()) {
      // It may have seen part of the commit before it could be stopped.
      throw Breaker.cancelled();
    }
    return result;
  }
}
