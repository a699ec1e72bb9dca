package dev.rowkeep.app.faults;

import dev.rowkeep.app.TestClient;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Eventually;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Syncs, edits and readers at once. Each goes on until it is stopped or first refused. */
final class Traffic implements AutoCloseable {
  private static final Duration READERS_PAUSE = Duration.ofMillis(30);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> users = new ArrayList<>();
  private final Future<?> mirroring;
  private volatile boolean syncsMayFail;
  private volatile boolean allMayFail;
  private volatile boolean stopping;

  Traffic(TestClient api, MirroredTable stock, AppendedTable readings, EditedTable notes) {
    mirroring = repeat(() -> stock.change(api), () -> syncsMayFail);
    repeat(() -> readings.change(api), () -> syncsMayFail);
    repeat(() -> notes.change(api), () -> allMayFail);
    repeat(
        () -> {
          Stream.of(stock, readings, notes).forEach(table -> table.check(api));
          stock.checkPage(api);
          Waits.pause(READERS_PAUSE, Progress.NONE);
        },
        () -> allMayFail);
  }

  void expectFailedSyncs() {
    syncsMayFail = true;
  }

  void expectAnyFailure() {
    syncsMayFail = true;
    allMayFail = true;
  }

  void awaitFailedSync() {
    Eventually.until("a sync has failed", mirroring::isDone);
  }

  /** Lets the requests in flight end, and throws what any user should not have met. */
  void stop() throws InterruptedException, java.util.concurrent.ExecutionException {
    stopping = true;
    for (Future<?> user : users) {
      user.get();
    }
  }

  private Future<?> repeat(Runnable action, BooleanSupplier mayFail) {
    Future<?> user =
        threads.submit(
            () -> {
              try {
                while (!stopping) {
                  action.run();
                }
              } catch (ModelTable.Refused | UncheckedIOException failure) {
                if (!mayFail.getAsBoolean()) {
                  throw failure;
                }
              }
            });
    users.add(user);
    return user;
  }

  @Override
  public void close() {
    stopping = true;
    threads.shutdownNow();
  }
}
