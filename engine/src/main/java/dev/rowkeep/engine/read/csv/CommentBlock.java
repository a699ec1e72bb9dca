package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Utf8File;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines that start with # at the top of a file.
 *
 * @param end the number of the first line after them
 * @param after the text that starts there, or enough of it to find the separator
 */
record CommentBlock(Utf8File file, long end, String after) {
  /** A spreadsheet puts quotes around a comment that has a comma. */
  private static final Pattern COMMENT = Pattern.compile("\"?#");

  private static final int LONGEST_LINE = 1 << 16;

  /** Empty if the file has none, or nothing else. */
  static Optional<CommentBlock> atTopOf(Utf8File file, String start) {
    if (!COMMENT.matcher(start.stripLeading()).lookingAt()) {
      return Optional.empty();
    }
    try (BufferedReader text = file.open()) {
      long number = 1;
      for (String line = next(text); line != null; line = next(text), number++) {
        if (!isComment(line) && !isBlank(line)) {
          char[] more = new char[LONGEST_LINE];
          String after = line + "\n" + new String(more, 0, Math.max(0, text.read(more)));
          return Optional.of(new CommentBlock(file, number, after));
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /**
   * Where the table starts, given that a header such as {@code #,name} and rows such as {@code
   * #1,Ann} start with # too: at the first of the block's last lines that are as wide as {@code
   * row}.
   */
  long tableStart(char delimiter, boolean padded, int width) {
    long start = end;
    try (BufferedReader text = file.open()) {
      for (long number = 1; number < end; number++) {
        String line = next(text);
        if (line != null && !isBlank(line)) {
          start = isRow(line, delimiter, padded, width) ? Math.min(start, number) : end;
        }
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
    return start;
  }

  private boolean isRow(String line, char delimiter, boolean padded, int width) {
    if (width == 1) {
      return line.equals("#") ? end == 2 : !line.contains(" ");
    }
    String[] cells = line.replaceAll("\"[^\"]*\"", "x").split(Pattern.quote("" + delimiter), -1);
    boolean isProse = !padded && line.contains(delimiter + " ");
    return cells.length == width && !cells[1].isBlank() && !isProse;
  }

  private static boolean isComment(String line) {
    return COMMENT.matcher(line).lookingAt();
  }

  private static boolean isBlank(String line) {
    return line.chars().allMatch(c -> " \t,;|".indexOf(c) >= 0);
  }

  /** The start of the next line, or null at the end. */
  private static @Nullable String next(BufferedReader text) throws IOException {
    return CsvRows.skipLine(text, LONGEST_LINE);
  }
}
