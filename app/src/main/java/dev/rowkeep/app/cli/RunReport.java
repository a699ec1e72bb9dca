package dev.rowkeep.app.cli;

import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;

/** Tells a run in words: for each stream its warnings, any changed cells, and one sentence. */
final class RunReport {
  private RunReport() {}

  static void print(Terminal terminal, Run run) {
    for (StreamResult result : run.streams()) {
      String label = label(run.connection(), result.stream());
      for (Warning warning : result.warnings()) {
        terminal.tell("Warning: " + addressed(warning.message(), run.connection(), label));
      }
      if (!result.changes().isEmpty()) {
        terminal.printTable(
            List.of("Row", "Column", "Now", "Would become"),
            result.changes().stream()
                .map(c -> Arrays.asList(c.row(), c.column(), c.before(), c.after()))
                .toList());
      }
      Problem error = result.error();
      if (error == null) {
        terminal.print(label + ": " + result.sentence());
      } else {
        terminal.tell(label + ": " + result.sentence());
        terminal.tell(addressed(error.fix(), run.connection(), label));
      }
    }
  }

  static String label(String connection, String stream) {
    return stream.equals(StreamInfo.LONE) ? connection : connection + "/" + stream;
  }

  /** Fills in the names in the commands that a message suggests. */
  static String addressed(String message, String connection, String table) {
    return message
        .replace("edit NAME", "edit " + connection)
        .replaceAll("(?<='rowkeep \\w{1,12} )TABLE", Matcher.quoteReplacement(table));
  }
}
