package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;

/** The ways in which a program fails, in the user's terms. The engine takes secrets out of them. */
final class ProgramFailures {
  private static final int LONGEST_QUOTE = 400;
  private static final String SEE_LOG = "Look for the cause in the run's log.";

  private ProgramFailures() {}

  static Problem refusal(String reason) {
    return new Problem(
            ErrorCode.CONNECTOR_FAILED,
            "The connector cannot work with its settings" + quote(reason),
            "Correct its config.")
        .with(Remedy.set("config"));
  }

  static Problem reported(String reason) {
    return new Problem(
            ErrorCode.CONNECTOR_FAILED, "The connector reported an error" + quote(reason), SEE_LOG)
        .with(Remedy.to(Action.SHOW_LOG));
  }

  static Problem exited(int status, String lastWords) {
    return new Problem(
            ErrorCode.CONNECTOR_FAILED,
            "The connector ended with status " + status + quote(lastWords),
            SEE_LOG)
        .with(Remedy.to(Action.SHOW_LOG));
  }

  static Problem unfinished() {
    return new Problem(
            ErrorCode.CUT_SHORT, "The connector ended without finishing this stream.", SEE_LOG)
        .with(Remedy.to(Action.SHOW_LOG));
  }

  static Problem brokenMessage() {
    return new Problem(
        ErrorCode.CUT_SHORT,
        "The connector printed a message that is cut short or mixed with other output.",
        "Sync again. If it stays, have the connector write its logs to stderr.");
  }

  static Problem silent(Duration limit) {
    return new Problem(
            ErrorCode.TIMED_OUT,
            "The connector sent no record or state for %d s, so it was stopped."
                .formatted(limit.toSeconds()),
            "If it needs longer, raise the silence limit. " + SEE_LOG)
        .with(Remedy.set("silence-limit"), Remedy.to(Action.SHOW_LOG));
  }

  static RowkeepException thrown(Problem problem) {
    return new RowkeepException(problem);
  }

  /** Cut between words, because half of a secret would not be recognised and hidden. */
  private static String quote(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    if (line.length() > LONGEST_QUOTE) {
      line = line.substring(0, line.lastIndexOf(' ', LONGEST_QUOTE) + 1) + "…";
    }
    return line.isEmpty() ? "." : ": " + line + (line.matches(".*[.!?…]") ? "" : ".");
  }
}
