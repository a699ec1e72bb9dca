package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.Render;
import dev.rowkeep.engine.output.render.RenderExports;
import dev.rowkeep.engine.output.render.Renders;
import dev.rowkeep.engine.output.render.RowRender;
import dev.rowkeep.engine.output.render.RowState;
import dev.rowkeep.engine.output.render.ZipContents;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List each row's state and output under a template, or save the outputs.",
    footer = {
      "%nExamples:",
      "  rowkeep renders cards --state failed",
      "  rowkeep renders cards --format csv",
      "  rowkeep renders cards --zip cards.zip"
    })
final class RendersCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A template.")
  String name = "";

  @Option(
      names = "--state",
      paramLabel = "STATE",
      description = "Only rows in this state, such as done or invalid.")
  @Nullable String state;

  @Option(
      names = "--row",
      paramLabel = "KEY",
      description = "Every render of one row, the newest first.")
  @Nullable String row;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table, csv or xlsx.")
  String format = "table";

  @Option(
      names = "--zip",
      paramLabel = "FILE",
      description = "Save the current outputs, named by key.")
  @Nullable String zip;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Renders renders = session.engine().rendering().renders();
    Terminal terminal = session.terminal();
    if (zip != null) {
      ZipContents saved = zip(renders, session.caller().workingFolder().resolve(zip));
      json.report(
          terminal,
          saved,
          () ->
              terminal.print(
                  "Saved %s in %s. %s"
                      .formatted(Words.count(saved.outputs(), "output"), zip, saved.omissions())
                      .strip()));
    } else if (row != null) {
      List<Render> history = renders.history(name, renders.rowWithKey(name, row));
      json.report(terminal, history, () -> printHistory(session, history));
    } else {
      ExportFormat chosen = Slugs.parse(ExportFormat.class, format, "format");
      List<RowRender> rows =
          renders.list(name, state == null ? null : Slugs.parse(RowState.class, state, "state"));
      json.report(terminal, rows, () -> RenderExports.states(rows, chosen, terminal.out()));
    }
    return Exit.DONE;
  }

  /** An earlier zip is replaced only by a whole one. */
  private ZipContents zip(Renders renders, Path file) {
    Path part = Path.of(file + "." + System.nanoTime());
    try {
      ZipContents saved;
      try (OutputStream out = Files.newOutputStream(part)) {
        saved = renders.zip(name, out);
      }
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
      return saved;
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "%s cannot be written.".formatted(file),
          "Name a file in a folder that you can write to.",
          e);
    } finally {
      Folders.delete(part);
    }
  }

  private static void printHistory(Session session, List<Render> history) {
    session
        .terminal()
        .printTable(
            List.of("Render", "State", "Ended", "Reason"),
            history.stream()
                .map(
                    each ->
                        List.of(
                            Long.toString(each.id()),
                            Slugs.of(each.state()),
                            each.endedAt() == null ? "" : session.ago(each.endedAt()),
                            each.reason()))
                .toList());
  }
}
