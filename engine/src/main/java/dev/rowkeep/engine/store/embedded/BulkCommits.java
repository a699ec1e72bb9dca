package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.store.Snapshots;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Keeps readers apart from the commits that DuckDB does not isolate. When a commit adds a row group
 * (122,880 rows) or more to a table, those rows show to every reader for a moment, before the rest
 * of it does. Smaller commits are isolated, so they and readers never wait for each other.
 */
final class BulkCommits {
  /** Short of a row group, to be safe. */
  static final long ROWS = 100_000;

  /** A commit waits for a long reader only until the reader is this old. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final long LOOK_AGAIN_MILLIS = 50;

  private final Set<Reader> readers = new HashSet<>();
  private int commits;

  /** For a reader that commits wait for, since it is brief. */
  Snapshots.Attempt admitBrief() {
    return admit(Long.MAX_VALUE);
  }

  /** For a reader that can start again. */
  Snapshots.Attempt admitLong() {
    return admit(GRACE.toNanos());
  }

  /** Runs the commit once every reader has ended, or been told that its work does not count. */
  void alone(Runnable commit) {
    try {
      clearTheWay();
      commit.run();
    } finally {
      reopen();
    }
  }

  private synchronized Reader admit(long graceNanos) {
    awaitUntil(() -> commits == 0);
    Reader reader = new Reader(graceNanos);
    readers.add(reader);
    return reader;
  }

  private synchronized void clearTheWay() {
    commits++;
    awaitUntil(() -> readers.stream().allMatch(Reader::isPastItsGrace));
    readers.forEach(reader -> reader.isOvertaken = true);
  }

  private synchronized void reopen() {
    commits--;
    notifyAll();
  }

  private synchronized void leave(Reader reader) {
    readers.remove(reader);
    notifyAll();
  }

  private synchronized void awaitUntil(BooleanSupplier condition) {
    boolean wasInterrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        wait(LOOK_AGAIN_MILLIS);
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Reader implements Snapshots.Attempt {
    private final long started = System.nanoTime();
    private final long graceNanos;
    private volatile boolean isOvertaken;

    Reader(long graceNanos) {
      this.graceNanos = graceNanos;
    }

    boolean isPastItsGrace() {
      return System.nanoTime() - started > graceNanos;
    }

    @Override
    public boolean mustGiveWay() {
      return isOvertaken;
    }

    @Override
    public void close() {
      leave(this);
    }
  }
}
