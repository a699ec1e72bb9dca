package dev.rowkeep.app.web;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.time.Duration;
import java.util.Map;

/**
 * Keeps a change that needs a connection's tables from hanging behind its sync. The page says what
 * it waits for and sends the change again, so nothing is pending here when the user gives up.
 */
public final class SyncWait {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(50);

  private SyncWait() {}

  public static Handler after(Engine engine, Handler change) {
    return context -> {
      if (isOver(engine, context)) {
        change.handle(context);
      }
    };
  }

  /** If it is not, this has answered the request. */
  public static boolean isOver(Engine engine, Context context) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (Html.isPart(context) && isSyncing(engine, context)) {
      if (System.nanoTime() - end > 0) {
        Html.ask(
            context,
            "sync/waiting.jte",
            Map.of("connection", engine.statuses().of(context.pathParam("connection"))));
        return false;
      }
      Waits.pause(POLL, Progress.NONE);
    }
    return true;
  }

  static void tellIfFree(Engine engine, Context context) {
    if (!isSyncing(engine, context)) {
      context.header("HX-Trigger", "free");
    }
    context.status(204);
  }

  private static boolean isSyncing(Engine engine, Context context) {
    return engine
        .scheduler()
        .progress(context.pathParam("connection"))
        .filter(RunProgress::isRunning)
        .isPresent();
  }
}
