package dev.rowkeep.app.cli;

import dev.rowkeep.app.demo.Demo;
import dev.rowkeep.app.startup.Serving;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.user.Role;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    description = "Show Rowkeep at work on made-up data, apart from your own, until stopped.",
    footer = {"%nExample:", "  rowkeep demo"})
final class DemoCommand implements Subcommand {
  private static final int PASSWORD_LENGTH = 12;
  private static final String TOUR =
      """

      The demo is running at %1$s
      Sign in as demo, with the password %2$s

        Syncs, every 10 seconds  %1$s/connections/shop
        Changes and orphans      %1$s/connections/shop/tables/shop__data
        A held sync to review    %1$s/connections/stock/tables/stock__data
        A post for each product  %1$s/connections/shop/tables/shop__data/templates
        A table made from both   %1$s/connections/offer
        A published table        %1$s/p/prices

      In another terminal, try: rowkeep status --home '%3$s'
      Ctrl-C stops the demo and deletes all of it.\
      """;

  @CommandLine.Option(names = "--port", paramLabel = "N", description = "A free one unless given.")
  @Nullable String port;

  @Override
  public boolean usesStore() {
    return false;
  }

  @Override
  public int run(Session usual) {
    try (Demo demo = new Demo()) {
      Caller caller = demo.caller(usual.caller().environment());
      Settings settings =
          Settings.load(
              Map.of(Option.PORT, port == null ? freePort() : port), caller.environment());
      // After Ctrl-C the process ends as soon as the session is closed.
      Session session =
          usual
              .cli()
              .session(
                  settings,
                  caller,
                  usual.terminal(),
                  engine -> {
                    try (demo) {
                      engine.close();
                    }
                  });
      return Foreground.serve(session, serving -> play(demo, session, serving));
    }
  }

  /** With port 0, commands such as 'publish' could not print the server's address. */
  private static String freePort() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return Integer.toString(probe.getLocalPort());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void play(Demo demo, Session session, Serving serving) {
    Engine engine = session.engine();
    Terminal terminal = session.terminal();
    boolean canDraw = true;
    for (Demo.Step step : demo.steps()) {
      if (step.drawsText() && !canDraw) {
        continue;
      }
      terminal.print("$ rowkeep " + step.line());
      int status = session.cli().runOn(engine, step.arguments(), session.caller(), terminal);
      if (status != Exit.DONE && status != Exit.HELD) {
        if (!step.drawsText()) {
          throw new IllegalStateException("A step of the demo failed");
        }
        canDraw = false;
        terminal.print("The demo goes on without its design.");
      }
    }
    Demo.hurry(engine);
    String password = RandomSecrets.next().substring(0, PASSWORD_LENGTH);
    engine.users().add("demo", password, Role.ADMIN);
    TOUR.formatted(serving.url(), password, engine.settings().home())
        .lines()
        .forEach(terminal::print);
  }
}
