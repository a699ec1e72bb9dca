package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a command line that no shell will see. */
public final class CommandWords {
  private static final Pattern SHELL_OPERATOR = Pattern.compile("\\|\\|?|&&|;|\\d?>>?.*|<");

  private CommandWords() {}

  /** Splits at spaces, with a shell's quotes and backslashes and none of its expansions. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int start = -1;
    char quote = 0;
    for (int i = 0; i <= line.length(); i++) {
      char next = i < line.length() ? line.charAt(i) : ' ';
      if (quote == 0 && Character.isWhitespace(next)) {
        if (start >= 0) {
          refuseOperator(line.substring(start, i));
          words.add(word.toString());
        }
        word.setLength(0);
        start = -1;
        continue;
      }
      start = start < 0 ? i : start;
      if (next == '\\' && i + 1 < line.length() && isEscapable(line.charAt(i + 1), quote)) {
        word.append(line.charAt(++i));
      } else if (quote == 0 ? next == '\'' || next == '"' : next == quote) {
        quote = quote == 0 ? next : 0;
      } else {
        word.append(next);
      }
    }
    if (quote != 0 || words.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          quote == 0 ? "The command names no program." : "The command has a quote left open.",
          "Write the program and then its arguments, as in a terminal.");
    }
    return List.copyOf(words);
  }

  private static boolean isEscapable(char character, char quote) {
    return quote == 0 || (quote == '"' && (character == '"' || character == '\\'));
  }

  private static void refuseOperator(String written) {
    if (SHELL_OPERATOR.matcher(written).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The command has a pipe, a redirection or a second command, and no shell runs it.",
          "Put it in a script that passes its arguments on, and name that script.");
    }
  }
}
