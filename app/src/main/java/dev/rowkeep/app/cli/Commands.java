package dev.rowkeep.app.cli;

import dev.rowkeep.spi.Connector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Every command, and parsers for them. A command's options are slow to build, so few are. */
final class Commands {
  /** Commands that the help lists together. */
  private record Job(String heading, List<Map.Entry<String, Supplier<Subcommand>>> commands) {}

  private static final List<Job> JOBS =
      List.of(
          new Job(
              "Connect and sync",
              List.of(
                  Map.entry("add", AddCommand::new),
                  Map.entry("sync", SyncCommand::new),
                  Map.entry("status", StatusCommand::new),
                  Map.entry("runs", RunsCommand::new),
                  Map.entry("streams", StreamsCommand::new),
                  Map.entry("advise", AdviseCommand::new),
                  Map.entry("edit", EditCommand::new),
                  Map.entry("remove", RemoveCommand::new),
                  Map.entry("connector", ConnectorCommand::new))),
          new Job(
              "Read and shape tables",
              List.of(
                  Map.entry("rows", RowsCommand::new),
                  Map.entry("columns", ColumnsCommand::new),
                  Map.entry("column", ColumnCommand::new),
                  Map.entry("sql", SqlCommand::new),
                  Map.entry("detach", DetachCommand::new),
                  Map.entry("table", TableCommand::new))),
          new Job(
              "Review and go back",
              List.of(
                  Map.entry("changes", ChangesCommand::new),
                  Map.entry("approve", ApproveCommand::new),
                  Map.entry("discard", DiscardCommand::new),
                  Map.entry("history", HistoryCommand::new),
                  Map.entry("undo", UndoCommand::new),
                  Map.entry("repair", RepairCommand::new),
                  Map.entry("feed", FeedCommand::new),
                  Map.entry("purge", PurgeCommand::new),
                  Map.entry("policy", PolicyCommand::new))),
          new Job(
              "Publish and render",
              List.of(
                  Map.entry("view", ViewCommand::new),
                  Map.entry("publish", PublishCommand::new),
                  Map.entry("unpublish", UnpublishCommand::new),
                  Map.entry("template", TemplateCommand::new),
                  Map.entry("render", RenderCommand::new),
                  Map.entry("renders", RendersCommand::new))),
          new Job(
              "Run by itself",
              List.of(
                  Map.entry("serve", ServeCommand::new),
                  Map.entry("pause", PauseCommand::new),
                  Map.entry("resume", ResumeCommand::new),
                  Map.entry("cancel", CancelCommand::new),
                  Map.entry("trigger", TriggerCommand::new),
                  Map.entry("alerts", AlertsCommand::new))),
          new Job(
              "Look after Rowkeep",
              List.of(
                  Map.entry("user", UserCommand::new),
                  Map.entry("config", ConfigCommand::new),
                  Map.entry("backup", BackupCommand::new),
                  Map.entry("restore", RestoreCommand::new),
                  Map.entry("store", StoreCommand::new),
                  Map.entry("usage", UsageCommand::new),
                  Map.entry("dbt", DbtCommand::new),
                  Map.entry("completion", CompletionCommand::new),
                  Map.entry("demo", DemoCommand::new))));

  private static final List<Map.Entry<String, Supplier<Subcommand>>> ALL =
      JOBS.stream().flatMap(job -> job.commands().stream()).toList();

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
    root.getHelpSectionMap().remove(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING);
    root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::listByJob);
    return configure(root);
  }

  private static String listByJob(CommandLine.Help help) {
    StringBuilder text = new StringBuilder();
    for (Job job : JOBS) {
      Map<String, CommandLine.Help> listed = new LinkedHashMap<>();
      job.commands()
          .forEach(
              command -> listed.put(command.getKey(), help.subcommands().get(command.getKey())));
      text.append("\n").append(job.heading()).append(":\n").append(help.commandList(listed));
    }
    return text.toString();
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
