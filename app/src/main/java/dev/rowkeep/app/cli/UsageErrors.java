package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import java.util.List;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words a command line that could not be parsed. */
final class UsageErrors {
  private UsageErrors() {}

  static Problem explain(ParameterException failure) {
    String help =
        "See '%s --help'.".formatted(failure.getCommandLine().getCommandSpec().qualifiedName());
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      // What follows a mistyped option may be a password, so only a plain word is quoted.
      String first = unmatched.getUnmatched().get(0).split("=", 2)[0];
      boolean isCommandOrOption =
          first.startsWith("--") || failure.getCommandLine().getParent() == null;
      List<String> guesses = unmatched.getSuggestions();
      return new Problem(
          ErrorCode.INVALID_ARGUMENT,
          isCommandOrOption
              ? "%s is not known here.".formatted(Words.quote(first))
              : "There is an argument too many; put quotes around one that has spaces or a *.",
          guesses.isEmpty() ? help : "Did you mean '%s'? %s".formatted(guesses.get(0), help));
    }
    return new Problem(ErrorCode.INVALID_ARGUMENT, failure.getMessage() + ".", help);
  }
}
