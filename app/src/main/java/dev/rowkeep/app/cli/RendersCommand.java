package dev.rowkeep.app.cli;

import dev.rowkeep.app.publish.PublishedPage;
import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.print.SheetLayout;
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
import java.util.function.Function;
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
      "  rowkeep renders cards --zip cards.zip",
      "  rowkeep renders tags --pdf labels.pdf --per-page 8"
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

  @Option(
      names = "--pdf",
      paramLabel = "FILE",
      description = "Save the current PNG, JPEG or PDF outputs as one PDF with cut marks.")
  @Nullable String pdf;

  @Option(
      names = "--per-page",
      paramLabel = "N",
      description = "Outputs on each page of the PDF; 12 unless given.")
  @Nullable Integer perPage;

  @Option(names = "--paper", paramLabel = "a4|letter", description = "The PDF's; a4 unless given.")
  @Nullable String paper;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Renders renders = session.engine().rendering().renders();
    Terminal terminal = session.terminal();
    if (pdf == null
        ? perPage != null || paper != null
        : zip != null || row != null || state != null) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "These options do not go together.",
          "Give --per-page and --paper with --pdf FILE, and that without --zip, --row or --state.");
    }
    if (pdf != null) {
      SheetLayout layout =
          new SheetLayout(
              perPage == null ? SheetLayout.USUAL.perPage() : perPage,
              paper == null
                  ? SheetLayout.USUAL.paper()
                  : Slugs.parse(SheetLayout.Paper.class, paper, "paper"));
      save(session, pdf, "PDF", out -> renders.pdf(name, layout, out));
    } else if (zip != null) {
      save(session, zip, "zip", out -> renders.zip(name, out));
    } else if (row != null) {
      List<Render> history = renders.history(name, renders.rowWithKey(name, row));
      json.report(terminal, history, () -> printHistory(session, history));
    } else {
      ExportFormat chosen = Slugs.parse(ExportFormat.class, format, "format");
      String base = PublishedPage.base(session.engine().settings());
      List<RowRender> rows =
          renders
              .list(name, state == null ? null : Slugs.parse(RowState.class, state, "state"))
              .stream()
              .map(each -> each.servedFrom(base))
              .toList();
      json.report(terminal, rows, () -> RenderExports.states(rows, chosen, terminal.out()));
    }
    return Exit.DONE;
  }

  private void save(
      Session session, String file, String kind, Function<OutputStream, ZipContents> writer) {
    ZipContents saved = write(session.caller().workingFolder().resolve(file), writer);
    Terminal terminal = session.terminal();
    json.report(
        terminal,
        saved,
        () ->
            terminal.print(
                "Saved %s in %s. %s"
                    .formatted(
                        Words.count(saved.outputs(), "output"), file, saved.omissionsOf(kind))
                    .strip()));
  }

  /** An earlier file is replaced only by a whole one. */
  private static ZipContents write(Path file, Function<OutputStream, ZipContents> writer) {
    Path part = Path.of(file + "." + System.nanoTime());
    try {
      ZipContents saved;
      try (OutputStream out = Files.newOutputStream(part)) {
        saved = writer.apply(out);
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
