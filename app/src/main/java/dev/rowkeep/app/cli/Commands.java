package dev.rowkeep.app.cli;

import dev.rowkeep.spi.Connector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command, and parsers for them. A command's options are slow to build, so few are. */
final class Commands {
  private static final List<Map.Entry<String, Supplier<Subcommand>>> ALL =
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
          Map.entry("demo", DemoCommand::new),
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
          Map.entry("completion", CompletionCommand::new),
          Map.entry("dbt", DbtCommand::new),
          Map.entry("store", StoreCommand::new));

  private Commands() {}

  static Optional<Subcommand> named(String name) {
    return ALL.stream()
        .filter(entry -> entry.getKey().equals(name))
        .findFirst()
        .map(entry -> entry.getValue().get());
  }

  /** Knows the command that the arguments name or, if none, enough of each to list it. */
  static CommandLine parserFor(List<String> args, List<Connector> connectors) {
    CommandLine root = new CommandLine(new RootCommand());
    String previous = "";
    for (String argument : args) {
      OptionSpec option = root.getCommandSpec().optionsMap().get(previous);
      boolean isValue = option != null && option.arity().max() > 0;
      if (!isValue && named(argument).isPresent()) {
        return addInFull(root, argument::equals, connectors);
      }
      previous = argument;
    }
    for (Map.Entry<String, Supplier<Subcommand>> entry : ALL) {
      CommandSpec spec = CommandSpec.create();
      spec.usageMessage()
          .description(
              entry.getValue().get().getClass().getAnnotation(Command.class).description());
      root.addSubcommand(entry.getKey(), spec);
    }
    return configure(root);
  }

  static CommandLine parserForAll(List<Connector> connectors) {
    return addInFull(new CommandLine(new RootCommand()), name -> true, connectors);
  }

  private static CommandLine addInFull(
      CommandLine root, Predicate<String> isWanted, List<Connector> connectors) {
    for (Map.Entry<String, Supplier<Subcommand>> entry : ALL) {
      if (isWanted.test(entry.getKey())) {
        Subcommand command = entry.getValue().get();
        CommandSpec spec = CommandSpec.forAnnotatedObject(command);
        command.addOptions(spec, connectors);
        root.addSubcommand(entry.getKey(), spec);
      }
    }
    return configure(root);
  }

  private static CommandLine configure(CommandLine root) {
    // Arguments are users' text: no @file expansion, and ${VARIABLE} stays a reference.
    return root.setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26);
  }
}
