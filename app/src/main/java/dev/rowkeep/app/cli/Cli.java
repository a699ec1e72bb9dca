package dev.rowkeep.app.cli;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.config.Option;
import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.text.Problems;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Problem;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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
          Map.entry("streams", StreamsCommand::new),
          Map.entry("sql", SqlCommand::new),
          Map.entry("view", ViewCommand::new),
          Map.entry("publish", PublishCommand::new),
          Map.entry("unpublish", UnpublishCommand::new),
          Map.entry("edit", EditCommand::new),
          Map.entry("detach", DetachCommand::new),
          Map.entry("table", TableCommand::new),
          Map.entry("remove", RemoveCommand::new),
          Map.entry("serve", ServeCommand::new),
          Map.entry("user", UserCommand::new),
          Map.entry("connector", ConnectorCommand::new),
          Map.entry("dbt", DbtCommand::new),
          Map.entry("store", StoreCommand::new));

  private final List<Connector> connectors;
  private final Clock clock;

  public Cli(List<Connector> connectors, Clock clock) {
    this.connectors = connectors;
    this.clock = clock;
  }

  public int run(List<String> args, Caller caller, Terminal terminal) {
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
      Settings settings = Settings.load(flags, caller.environment());
      try (Session session = new Session(caller, terminal, clock, () -> open(settings, terminal))) {
        return command.run(session);
      }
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

  private Engine open(Settings settings, Terminal terminal) {
    return Engine.open(
        settings,
        connectors,
        clock,
        () -> terminal.tell("Waiting for another rowkeep command to finish…"));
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
