package dev.rowkeep.app.cli;

import dev.rowkeep.app.forward.CommandClient;
import dev.rowkeep.app.forward.CommandServer;
import dev.rowkeep.app.forward.Invocation;
import dev.rowkeep.connectors.BuiltInRenderers;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.config.Option;
import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.text.Problems;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses a command line, runs the command and turns any failure into a message and a status. */
public final class Cli {
  private static final List<Map.Entry<String, Supplier<Subcommand>>> COMMANDS =
      List.of(
          Map.entry("add", AddCommand::new),
          Map.entry("sync", SyncCommand::new),
          Map.entry("rows", RowsCommand::new),
          Map.entry("columns", ColumnsCommand::new),
          Map.entry("column", ColumnCommand::new),
          Map.entry("status", StatusCommand::new),
          Map.entry("runs", RunsCommand::new),
          Map.entry("changes", ChangesCommand::new),
          Map.entry("approve", ApproveCommand::new),
          Map.entry("discard", DiscardCommand::new),
          Map.entry("history", HistoryCommand::new),
          Map.entry("undo", UndoCommand::new),
          Map.entry("repair", RepairCommand::new),
          Map.entry("feed", FeedCommand::new),
          Map.entry("purge", PurgeCommand::new),
          Map.entry("policy", PolicyCommand::new),
          Map.entry("streams", StreamsCommand::new),
          Map.entry("advise", AdviseCommand::new),
          Map.entry("sql", SqlCommand::new),
          Map.entry("view", ViewCommand::new),
          Map.entry("publish", PublishCommand::new),
          Map.entry("unpublish", UnpublishCommand::new),
          Map.entry("edit", EditCommand::new),
          Map.entry("detach", DetachCommand::new),
          Map.entry("table", TableCommand::new),
          Map.entry("template", TemplateCommand::new),
          Map.entry("render", RenderCommand::new),
          Map.entry("renders", RendersCommand::new),
          Map.entry("remove", RemoveCommand::new),
          Map.entry("serve", ServeCommand::new),
          Map.entry("user", UserCommand::new),
          Map.entry("usage", UsageCommand::new),
          Map.entry("connector", ConnectorCommand::new),
          Map.entry("cancel", CancelCommand::new),
          Map.entry("pause", PauseCommand::new),
          Map.entry("resume", ResumeCommand::new),
          Map.entry("trigger", TriggerCommand::new),
          Map.entry("alerts", AlertsCommand::new),
          Map.entry("config", ConfigCommand::new),
          Map.entry("backup", BackupCommand::new),
          Map.entry("restore", RestoreCommand::new),
          Map.entry("dbt", DbtCommand::new),
          Map.entry("store", StoreCommand::new));

  private final List<Connector> connectors;
  private final Clock clock;

  public Cli(List<Connector> connectors, Clock clock) {
    this.connectors = connectors;
    this.clock = clock;
  }

  public int run(List<String> args, Caller caller, Terminal terminal) {
    return run(args, caller, terminal, null);
  }

  /** Runs the commands that other processes forward, while this one has the embedded store. */
  CommandServer takeCommands(Engine engine, Map<String, String> environment) {
    return new CommandServer(
        engine.settings().home(),
        environment,
        call ->
            run(
                call.args(),
                call.caller(),
                new Terminal(call.out(), call.err(), call.outIsScreen(), call.errIsScreen()),
                engine));
  }

  /** {@code served} is the server's engine, if the command was forwarded to this process. */
  private int run(List<String> args, Caller caller, Terminal terminal, @Nullable Engine served) {
    CommandLine root = commandLine(args.isEmpty() ? "" : args.get(0));
    boolean json = args.contains("--json");
    try {
      ParseResult parsed = root.parseArgs(args.toArray(String[]::new));
      List<CommandLine> chain = parsed.asCommandLineList();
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
      Map<Option, String> flags = chain.get(0).<RootCommand>getCommand().settings(caller);
      command.addSettings(flags);
      return served == null
          ? runOrForward(
              command, args, caller, terminal, Settings.load(flags, caller.environment()))
          : runForwarded(command, caller, terminal, flags, served);
    } catch (ParameterException e) {
      return report(UsageErrors.explain(e), terminal, json);
    } catch (RuntimeException | OutOfMemoryError e) {
      // A reader such as 'head' has seen enough.
      boolean readerLeft =
          e instanceof UncheckedIOException
              && String.valueOf(e.getMessage()).contains("Broken pipe");
      return readerLeft ? Exit.DONE : report(Problems.of(e), terminal, json);
    }
  }

  /** Builds only the wanted command if it is known, since each one adds to the start-up time. */
  CommandLine commandLine(String wanted) {
    CommandLine root = new CommandLine(new RootCommand());
    boolean known = COMMANDS.stream().anyMatch(command -> command.getKey().equals(wanted));
    for (Map.Entry<String, Supplier<Subcommand>> entry : COMMANDS) {
      if (!known || entry.getKey().equals(wanted)) {
        Subcommand command = entry.getValue().get();
        CommandSpec spec = CommandSpec.forAnnotatedObject(command);
        command.addOptions(spec, connectors);
        root.addSubcommand(entry.getKey(), spec);
      }
    }
    // Arguments are users' text: no @file expansion, and ${VARIABLE} stays a reference.
    return root.setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26);
  }

  private int runOrForward(
      Subcommand command, List<String> args, Caller caller, Terminal terminal, Settings settings) {
    try (Session session =
        new Session(this, caller, terminal, clock, () -> open(settings, terminal), Engine::close)) {
      lookForServer(settings);
      return command.run(session);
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
      return command.run(session);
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

  private static int report(Problem problem, Terminal terminal, boolean json) {
    if (json) {
      terminal.printJson(Map.of("error", problem));
    }
    terminal.tell(problem.message());
    terminal.tell(problem.fix());
    return Exit.of(problem);
  }
}
