package dev.rowkeep.app.cli;

import dev.rowkeep.app.forward.CommandClient;
import dev.rowkeep.app.forward.CommandServer;
import dev.rowkeep.app.forward.Invocation;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.Preloading;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.base.text.SystemFault;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Parses a command line, runs the command and turns any failure into a message and a status. */
public final class Cli {
  private final List<Connector> connectors;
  private final Clock clock;

  public Cli(List<Connector> connectors, Clock clock) {
    this.connectors = connectors;
    this.clock = clock;
  }

  public int run(List<String> args, Caller caller, Terminal terminal) {
    return reportingFailure(args, terminal, own -> runOrForward(args, caller, own));
  }

  List<Connector> connectors() {
    return connectors;
  }

  /** Runs a command on the engine of a server in this process. */
  int runOn(Engine served, List<String> args, Caller caller, Terminal terminal) {
    return reportingFailure(args, terminal, own -> parseAndRun(args, caller, own, served));
  }

  /** Runs the commands that other processes forward, while this one has the embedded store. */
  CommandServer takeCommands(Engine engine, Map<String, String> environment) {
    return new CommandServer(
        engine.settings().home(),
        environment,
        call ->
            runOn(
                engine,
                call.args(),
                call.caller(),
                new Terminal(call.out(), call.err(), call.outIsScreen(), call.errIsScreen())));
  }

  /** A session that opens the store of these settings when it is first needed. */
  Session session(Settings settings, Caller caller, Terminal terminal, Consumer<Engine> closer) {
    return new Session(this, caller, terminal, clock, () -> open(settings, terminal), closer);
  }

  private int runOrForward(List<String> args, Caller caller, Terminal terminal) {
    try {
      if (!usesTheUsualStore(args)) {
        return parseAndRun(args, caller, terminal, null);
      }
      // Parsing takes a while, which a server saves and which opening the store can share.
      lookForServer(Settings.load(Map.of(), caller.environment()));
      return Preloading.during(() -> parseAndRun(args, caller, terminal, null));
    } catch (ServerFound found) {
      return found.client.run(
          new Invocation(
              args,
              caller,
              terminal.out(),
              terminal.err(),
              terminal.outIsScreen(),
              terminal.errIsScreen()));
    }
  }

  /** False whenever only parsing could tell. */
  private static boolean usesTheUsualStore(List<String> args) {
    return !args.isEmpty()
        && Commands.named(args.get(0)).filter(Subcommand::usesStore).isPresent()
        && args.stream().noneMatch(RootCommand::asksForHelpOrAnotherStore);
  }

  /** {@code served} is the server's engine, if the command was forwarded to this process. */
  private int parseAndRun(
      List<String> args, Caller caller, Terminal terminal, @Nullable Engine served) {
    CommandLine root = Commands.parserFor(args, connectors);
    List<CommandLine> chain = root.parseArgs(args.toArray(String[]::new)).asCommandLineList();
    CommandLine last = chain.get(chain.size() - 1);
    if (root.isVersionHelpRequested()) {
      terminal.print("rowkeep " + Cli.class.getPackage().getImplementationVersion());
      return Exit.DONE;
    }
    if (chain.stream().anyMatch(CommandLine::isUsageHelpRequested)
        || !(last.getCommand() instanceof Subcommand command)) {
      Terminal.write(terminal.out(), last.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return Exit.DONE;
    }
    Map<Option, String> flags = root.<RootCommand>getCommand().settings(caller);
    command.addSettings(flags);
    if (served != null) {
      return runForwarded(command, caller, terminal, flags, served);
    }
    Settings settings = Settings.load(flags, caller.environment());
    if (command.usesStore()) {
      lookForServer(settings);
    }
    try (Session session = session(settings, caller, terminal, Engine::close)) {
      return session.run(command);
    }
  }

  private int runForwarded(
      Subcommand command,
      Caller caller,
      Terminal terminal,
      Map<Option, String> flags,
      Engine served) {
    if (command instanceof ServeCommand) {
      throw new RowkeepException(
          ErrorCode.ALREADY_EXISTS,
          "Rowkeep is serving this home folder already.",
          "Stop that server first. Several can run at once only on a PostgreSQL store.");
    }
    String hosts =
        flags
            .getOrDefault(
                Option.ALLOW_HOSTS,
                caller.environment().getOrDefault(Option.ALLOW_HOSTS.variable(), ""))
            .strip();
    if (!hosts.isEmpty() && !hosts.equals(served.settings().text(Option.ALLOW_HOSTS))) {
      terminal.tell(
          "Warning: the running server does this with its own list of allowed hosts, not the one given here.");
    }
    try (Session session = new Session(this, caller, terminal, clock, () -> served, engine -> {})) {
      return session.run(command);
    }
  }

  private Engine open(Settings settings, Terminal terminal) {
    AtomicBoolean told = new AtomicBoolean();
    return Engine.open(
        settings,
        connectors,
        BuiltInRenderers.all(),
        clock,
        () -> {
          // What has the store may be a server that is still starting.
          lookForServer(settings);
          if (!told.getAndSet(true)) {
            terminal.tell("Waiting for another rowkeep command to finish…");
          }
        });
  }

  private static void lookForServer(Settings settings) {
    Optional<CommandClient> client =
        settings.text(Option.STORE).isEmpty()
            ? CommandClient.connect(settings.home())
            : Optional.empty();
    if (client.isPresent()) {
      throw new ServerFound(client.get());
    }
  }

  /** Unwinds a command that has yet to open the store, so that the server can run it instead. */
  private static final class ServerFound extends RuntimeException {
    private final transient CommandClient client;

    ServerFound(CommandClient client) {
      this.client = client;
    }
  }

  private static int reportingFailure(
      List<String> args, Terminal given, ToIntFunction<Terminal> command) {
    Terminal terminal = given.running(args);
    boolean json = args.contains("--json");
    try {
      return command.applyAsInt(terminal);
    } catch (ParameterException e) {
      return report(UsageErrors.explain(e), terminal, json);
    } catch (RuntimeException | OutOfMemoryError e) {
      // A reader such as 'head' has seen enough.
      boolean readerLeft =
          e instanceof UncheckedIOException
              && SystemFault.behind(e).equals(Optional.of(SystemFault.READER_LEFT));
      return readerLeft
          ? Exit.DONE
          : report(terminal.commands().afterRefusal(Problems.of(e)), terminal, json);
    }
  }

  private static int report(Problem problem, Terminal terminal, boolean json) {
    if (json) {
      terminal.printJson(Map.of("error", problem));
    }
    terminal.tell(problem);
    return Exit.of(problem);
  }
}
