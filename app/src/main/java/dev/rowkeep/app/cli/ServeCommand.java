package dev.rowkeep.app.cli;

import dev.rowkeep.app.startup.Serving;
import dev.rowkeep.engine.base.settings.Option;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Run the web app, the REST API and the schedules, until stopped.",
    footer = {"%nExample:", "  rowkeep serve --port 8080"})
final class ServeCommand implements Subcommand {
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
    return Foreground.serve(session, serving -> announce(session, serving));
  }

  private static void announce(Session session, Serving serving) {
    Terminal terminal = session.terminal();
    Optional<String> setupCode = session.engine().users().newSetupCode();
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
  }
}
