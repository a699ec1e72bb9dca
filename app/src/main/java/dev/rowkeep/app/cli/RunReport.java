package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Tells runs in words. What needs a person comes last, where it is seen. */
final class RunReport {
  private record Entry(String label, StreamResult result) {
    boolean isIdle() {
      return result.outcome() == Outcome.UNCHANGED && result.toRender() == 0;
    }

    boolean needsAttention() {
      return result.outcome() == Outcome.HELD || result.outcome() == Outcome.FAILED;
    }
  }

  private final Terminal terminal;
  private final List<Entry> entries;

  private RunReport(Terminal terminal, List<Run> runs) {
    this.terminal = terminal;
    this.entries =
        runs.stream()
            .flatMap(
                run ->
                    run.streams().stream()
                        .map(result -> new Entry(label(run.connection(), result.stream()), result)))
            .toList();
  }

  static void print(Terminal terminal, Run run) {
    print(terminal, List.of(run));
  }

  static void print(Terminal terminal, List<Run> runs) {
    new RunReport(terminal, runs).print();
  }

  /** For a run that the command did not ask for, so its own output stays as it is. */
  static void tell(Terminal terminal, Run run) {
    for (StreamResult result : run.streams()) {
      terminal.tell(label(run.connection(), result.stream()) + ": " + result.sentence());
      Optional.ofNullable(result.error()).ifPresent(terminal::advise);
      result
          .warnings()
          .forEach(w -> terminal.warn(w.withMessage(run.connection() + ": " + w.message())));
    }
  }

  static String label(String connection, String stream) {
    return stream.equals(StreamInfo.LONE) ? connection : connection + "/" + stream;
  }

  private void print() {
    List<Entry> idle = entries.stream().filter(Entry::isIdle).toList();
    boolean countsIdle = idle.size() > 1;
    for (Entry entry : entries) {
      if (countsIdle && entry.isIdle()) {
        warn(entry);
      } else if (!entry.needsAttention()) {
        print(entry);
      }
    }
    if (countsIdle) {
      terminal.print(
          "Nothing has changed in %s (%s)."
              .formatted(
                  Words.count(idle.size(), idle.size() < entries.size() ? "other table" : "table"),
                  Words.count(idle.stream().mapToLong(each -> each.result().rows()).sum(), "row")));
    }
    entries.stream()
        .filter(Entry::needsAttention)
        .sorted(Comparator.comparing(Entry::result, StreamResult.BY_GRAVITY))
        .forEach(this::print);
  }

  private void print(Entry entry) {
    StreamResult result = entry.result();
    boolean isHeld = result.outcome() == Outcome.HELD;
    if (!isHeld) {
      warn(entry);
    }
    if (!result.changes().isEmpty()) {
      if (entries.size() > 1) {
        terminal.print("The first cells that would change in %s:".formatted(entry.label()));
      }
      terminal.printTable(
          List.of("Row", "Column", "Now", "Would become"),
          result.changes().stream()
              .map(c -> Arrays.asList(c.row(), c.column(), c.before(), c.after()))
              .toList());
    }
    Problem error = result.error();
    if (error == null) {
      terminal.print(entry.label() + ": " + result.sentence());
    } else {
      terminal.tell(entry.label() + ": " + result.sentence());
      terminal.advise(error);
    }
    if (isHeld) {
      warn(entry);
    }
  }

  private void warn(Entry entry) {
    for (Warning warning : entry.result().warnings()) {
      terminal.warn(
          entries.size() > 1
              ? warning.withMessage(entry.label() + ": " + warning.message())
              : warning);
    }
  }
}
