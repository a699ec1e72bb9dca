package dev.rowkeep.engine.base.chore;

import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.spi.Problem;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Background work that outlasts its own failures, since the store may be away for a while. Each
 * task has a thread to itself, so a slow one delays no other, and none keeps the process alive.
 */
public final class Chores implements AutoCloseable {
  private static final Duration WAIT_AT_CLOSE = Duration.ofSeconds(10);
  private static final Duration SAME_AGAIN = Duration.ofMinutes(1);

  private final String name;
  private final ExecutorService threads;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Map<Problem, Long> loggedAt = new HashMap<>();

  /** Its threads are named after it, and so is the log of their failures. */
  public Chores(String name) {
    this.name = name;
    threads =
        Executors.newCachedThreadPool(
            task -> {
              Thread thread = new Thread(task, "rowkeep-" + name);
              thread.setDaemon(true);
              return thread;
            });
  }

  public void once(Runnable task) {
    threads.execute(() -> attempt(task));
  }

  /** Does a chore after the first delay, and again after each pause. */
  public void repeat(Duration firstDelay, Duration pause, Runnable chore) {
    threads.execute(
        () -> {
          try {
            Duration wait = firstDelay;
            while (!stopping.await(wait.toMillis(), TimeUnit.MILLISECONDS)) {
              attempt(chore);
              wait = pause;
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
  }

  /** Runs a task on the calling thread, and logs its failure in place of throwing it. */
  public void attempt(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | OutOfMemoryError e) {
      log(Problems.of(e));
    }
  }

  /** A chore that fails twice a second must not fill the log, least of all on a full disk. */
  private synchronized void log(Problem problem) {
    long now = System.nanoTime();
    loggedAt.values().removeIf(then -> now - then > SAME_AGAIN.toNanos());
    if (loggedAt.putIfAbsent(problem, now) == null) {
      LoggerFactory.getLogger("rowkeep." + name).warn("{} {}", problem.message(), problem.fix());
    }
  }

  /** Repeats nothing from now on, and lets what is under way go on. */
  public void stop() {
    stopping.countDown();
  }

  public boolean isStopped() {
    return stopping.getCount() == 0;
  }

  /** Stops, waits a while for what is under way, and then interrupts it. */
  @Override
  public void close() {
    stop();
    threads.shutdown();
    try {
      threads.awaitTermination(WAIT_AT_CLOSE.toMillis(), TimeUnit.MILLISECONDS);
      threads.shutdownNow();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
