package dev.rowkeep.app.cli;

import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Batches;
import dev.rowkeep.engine.output.render.Estimate;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.Selection;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Render a template's new and changed rows. It also resumes a stopped batch.",
    footer = {
      "%nExamples:",
      "  rowkeep render cards",
      "  rowkeep render cards --preview --row SKU-7",
      "  rowkeep render cards --retry"
    })
final class RenderCommand implements Subcommand {
  @Parameters(paramLabel = "NAME", description = "A template.")
  String name = "";

  @Option(names = "--yes", description = "Approve what the batch is billed for.")
  boolean yes;

  @Option(names = "--row", paramLabel = "KEY", description = "Take only this row.")
  @Nullable String row;

  @ArgGroup Rows rows = new Rows();
  @ArgGroup Instead instead = new Instead();
  @Mixin JsonOption json = new JsonOption();

  /** What scripts rely on. */
  record Counts(long rendered, long reused, long failed, long blocked) {}

  static final class Rows {
    @Option(names = "--retry", description = "Take the failed rows alone.")
    boolean failed;

    @Option(names = "--expired", description = "Take the rows whose outputs have expired.")
    boolean expired;

    @Option(names = "--again", description = "Take every row, and reuse nothing.")
    boolean all;

    Selection.Rows chosen() {
      if (all) {
        return Selection.Rows.ALL;
      }
      return failed ? Selection.Rows.FAILED : expired ? Selection.Rows.EXPIRED : Selection.Rows.DUE;
    }
  }

  static final class Instead {
    @Option(names = "--check", description = "Only mark the rows Ready or Invalid, and count.")
    boolean check;

    @Option(names = "--preview", description = "Only print what the first row would give or send.")
    boolean preview;

    @Option(names = "--cancel", description = "Cancel the batch that has not ended.")
    boolean cancel;
  }

  @Override
  public int run(Session session) {
    Rendering rendering = session.engine().rendering();
    Terminal terminal = session.terminal();
    Long only = row == null ? null : rendering.renders().rowWithKey(name, row);
    Selection selection = new Selection(rows.chosen(), only);
    if (instead.preview) {
      preview(session, only == null ? rendering.renders().firstRow(name) : only);
    } else if (instead.cancel) {
      Batch batch = rendering.batches().cancel(name);
      json.report(terminal, batch, () -> terminal.print(batch.sentence()));
    } else if (instead.check) {
      Estimate estimate = rendering.batches().check(name, selection);
      json.report(terminal, estimate, () -> terminal.print(estimate.sentence()));
    } else {
      return render(session, selection);
    }
    return Exit.DONE;
  }

  private int render(Session session, Selection selection) {
    Rendering rendering = session.engine().rendering();
    Terminal terminal = session.terminal();
    Batch batch;
    try (ProgressBar bar = new ProgressBar(terminal, name)) {
      AtomicLong shown = new AtomicLong();
      Consumer<Batch> watcher =
          now -> {
            long ended = now.rendered() + now.failed();
            bar.rows(ended - shown.getAndSet(ended));
          };
      batch =
          rendering
              .batches()
              .render(
                  name,
                  selection,
                  yes ? Batches.ANY_NUMBER : 0,
                  session.caller().environment(),
                  watcher);
    } catch (RowkeepException e) {
      if (e.problem().code() != ErrorCode.TEMPLATE_BLOCKED || !json.on) {
        throw e;
      }
      terminal.printJson(new Counts(0, 0, 0, rendering.renders().standing(name).chosen()));
      terminal.tell(e.problem());
      return Exit.FAILED;
    }
    json.report(
        terminal,
        new Counts(batch.rendered(), batch.reused(), batch.failed(), batch.blocked()),
        () -> terminal.print(name + ": " + batch.sentence()));
    advise(terminal, batch);
    if (!json.on && batch.rendered() > 0) {
      terminal.tell("'rowkeep renders %s' lists the outputs.".formatted(name));
    }
    return batch.state() == Batch.State.DONE && batch.failed() == 0 ? Exit.DONE : Exit.FAILED;
  }

  private void preview(Session session, long id) {
    Output output =
        session
            .engine()
            .rendering()
            .renders()
            .previewOutput(name, id, session.caller().environment());
    if (output.extension().equals("png") && session.terminal().outIsScreen()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The preview is a picture.",
          "Send it to a file: add '> preview.png'.");
    }
    try {
      output.content().writeTo(session.terminal().out());
      session.terminal().out().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void advise(Terminal terminal, Batch batch) {
    String name = batch.template();
    if (batch.problem() != null) {
      terminal.tell(batch.problem());
      terminal.tell("'rowkeep render %s' resumes the batch.".formatted(name));
    }
    if (batch.state() == Batch.State.WAITING) {
      terminal.tell(
          "That is over the template's cap. 'rowkeep render %s --yes' approves it."
              .formatted(name));
    }
    if (batch.failed() > 0) {
      terminal.tell(
          "'rowkeep renders %1$s --state failed' says why, and 'rowkeep render %1$s --retry' tries again."
              .formatted(name));
    }
    if (batch.blocked() > 0) {
      terminal.tell("'rowkeep renders %s --state invalid' says what is wrong.".formatted(name));
    }
  }
}
