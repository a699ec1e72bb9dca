package dev.rowkeep.app.startup;

import dev.rowkeep.engine.store.Store;
import java.time.Duration;

/** Gives memory back to the system once the server has done some work and then gone quiet. */
final class IdleMemory implements Runnable {
  static final Duration PAUSE = Duration.ofSeconds(10);
  private static final Duration QUIET = PAUSE.dividedBy(20);
  private static final Duration SOME_WORK = Duration.ofSeconds(1);

  private final Store store;
  private Duration atLastLook = Duration.ZERO;
  private Duration atLastRelease = Duration.ZERO;

  IdleMemory(Store store) {
    this.store = store;
  }

  @Override
  public void run() {
    Duration used = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    if (used.minus(atLastLook).compareTo(QUIET) < 0
        && used.minus(atLastRelease).compareTo(SOME_WORK) > 0
        && store.dropCaches()) {
      // Only a full collection shrinks the heap, and an idle process never needs one.
      System.gc();
      atLastRelease = used;
    }
    atLastLook = used;
  }
}
