package dev.rowkeep.app.cli;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.configfile.Configuration;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Keep connections, views, templates and alert channels in a YAML file.",
    subcommands = {ConfigCommand.Export.class, ConfigCommand.Apply.class},
    footer = {
      "%nExamples:",
      "  rowkeep config export > sources.yaml",
      "  rowkeep config apply sources.yaml --dry-run"
    })
final class ConfigCommand implements Subcommand {
  @Override
  public int run(Session session) {
    throw new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "'config' needs to know what to do.",
        "Run 'rowkeep config export' or 'rowkeep config apply FILE'.");
  }

  @Command(
      name = "export",
      description = "Print what is set up, with a variable in place of each secret.")
  static final class Export implements Subcommand {
    @Override
    public int run(Session session) {
      Terminal.write(session.terminal().out(), session.engine().configuration().export());
      return Exit.DONE;
    }
  }

  @Command(
      name = "apply",
      description = "Add and change what a file describes. Nothing is removed.")
  static final class Apply implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "Paths in it start at its own folder.")
    String file = "";

    @Option(names = "--dry-run", description = "List the changes, and make none.")
    boolean dryRun;

    @Mixin JsonOption json = new JsonOption();

    @Override
    public int run(Session session) {
      Path path = session.caller().workingFolder().resolve(file).toAbsolutePath().normalize();
      String yaml = read(path);
      Caller caller = new Caller(requireNonNull(path.getParent()), session.caller().environment());
      Configuration.Applied applied = session.engine().configuration().apply(yaml, caller, dryRun);
      Terminal terminal = session.terminal();
      json.report(
          terminal,
          applied,
          () -> {
            applied.changes().forEach(terminal::print);
            terminal.print(applied.sentence());
          });
      return Exit.DONE;
    }

    private String read(Path path) {
      try {
        return Files.readString(path);
      } catch (IOException e) {
        throw new RowkeepException(
            ErrorCode.FILE_UNREADABLE,
            "%s cannot be read (%s).".formatted(Words.quote(file), e.getClass().getSimpleName()),
            "Give the path of a YAML file in UTF-8.");
      }
    }
  }
}
