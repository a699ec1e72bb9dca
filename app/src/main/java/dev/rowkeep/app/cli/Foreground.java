package dev.rowkeep.app.cli;

import dev.rowkeep.app.startup.Serving;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Keeps a server running until the process is told to stop. */
final class Foreground {
  private static final long SECONDS_TO_STOP = 30;

  private Foreground() {}

  /** Calls {@code onReady} once requests are answered, and closes the session at the end. */
  static int serve(Session session, Consumer<Serving> onReady) {
    CountDownLatch stopping = new CountDownLatch(1);
    CompletableFuture<Integer> status = new CompletableFuture<>();
    try {
      serveUntil(stopping, session, () -> haltWith(status, stopping), onReady);
      status.complete(Exit.DONE);
      return Exit.DONE;
    } finally {
      status.complete(Exit.FAILED);
    }
  }

  private static void serveUntil(
      CountDownLatch stopping, Session session, Runnable onSignal, Consumer<Serving> onReady) {
    Engine engine = session.engine();
    Map<String, String> environment = session.caller().environment();
    try (session;
        Serving serving = new Serving(engine, environment)) {
      if (engine.settings().text(Option.STORE).isEmpty()) {
        serving.stopFirst(session.cli().takeCommands(engine, environment)::close);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(onSignal));
      onReady.accept(serving);
      stopping.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Ends with status 0 after a clean stop, where Java would report the signal as a failure. */
  private static void haltWith(CompletableFuture<Integer> status, CountDownLatch stopping) {
    stopping.countDown();
    Runtime.getRuntime()
        .halt(status.completeOnTimeout(Exit.FAILED, SECONDS_TO_STOP, TimeUnit.SECONDS).join());
  }
}
