package dev.rowkeep.app.cli;

import dev.rowkeep.app.serve.Serving;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.config.Option;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Run the web app, the REST API and the schedules, until stopped.",
    footer = {"%nExample:", "  rowkeep serve --port 8080"})
final class ServeCommand implements Subcommand {
  private static final long SECONDS_TO_STOP = 30;

  @CommandLine.Option(
      names = "--port",
      paramLabel = "N",
      description = "8080 unless given; 0 picks a free one (ROWKEEP_PORT).")
  @Nullable String port;

  @CommandLine.Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "127.0.0.1 unless given; 0.0.0.0 lets other machines in (ROWKEEP_LISTEN).")
  @Nullable String listen;

  @Override
  public void addSettings(Map<Option, String> flags) {
    if (port != null) {
      flags.put(Option.PORT, port);
    }
    if (listen != null) {
      flags.put(Option.LISTEN, listen);
    }
  }

  @Override
  public int run(Session session) {
    CountDownLatch stopping = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    Engine engine = session.engine();
    Map<String, String> environment = session.caller().environment();
    boolean isEmbedded = engine.settings().text(Option.STORE).isEmpty();
    try (session;
        Serving serving = new Serving(engine, environment)) {
      if (isEmbedded) {
        serving.stopFirst(session.cli().takeCommands(engine, environment)::close);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(stopping, stopped)));
      Terminal terminal = session.terminal();
      Optional<String> setupCode = engine.users().newSetupCode();
      terminal.print("Rowkeep is running at " + serving.url());
      Optional<String> pagesUrl = serving.publicListenerUrl();
      pagesUrl.ifPresent(url -> terminal.print("Published pages alone are served at " + url));
      // With such a listener, the public address may lead to it alone.
      String appUrl =
          serving.site().publicUrl().filter(url -> pagesUrl.isEmpty()).orElse(serving.url());
      setupCode.ifPresent(
          code ->
              terminal.print(
                  "Create the admin with this link, which works once: %s/setup?code=%s"
                      .formatted(appUrl, code)));
      stopping.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    stopped.countDown();
    return Exit.DONE;
  }

  /** Ends with status 0 after a clean stop, where Java would report the signal as a failure. */
  private static void stop(CountDownLatch stopping, CountDownLatch stopped) {
    stopping.countDown();
    try {
      if (stopped.await(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
        Runtime.getRuntime().halt(Exit.DONE);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
