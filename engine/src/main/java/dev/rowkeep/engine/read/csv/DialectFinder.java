package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.HeaderFinder;
import dev.rowkeep.engine.read.staging.Heading;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out a file's separator and header by reading its first rows in each possible way. */
final class DialectFinder {
  /** On a tie the earlier wins: commas are the likelier to be part of a cell. */
  private static final String USUAL = "\t;,|";

  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t]*(?:[\r\n]|$)");
  private static final Notice COMMENTS =
      Notice.newRule("comment-lines", "comments above the header are left out");
  private static final int SAMPLE_CHARS = 1 << 20;

  private final Utf8File file;
  private final Quoting quoting;
  private final ReadContext reading;
  private final List<String> known;
  private String start;
  private long firstLine;
  private @Nullable RowkeepException firstFailure;

  DialectFinder(
      Utf8File file, String start, Quoting quoting, ReadContext reading, List<String> known) {
    this.file = file;
    this.start = start;
    this.quoting = quoting;
    this.reading = reading;
    this.known = known;
  }

  CsvDialect find() {
    Matcher hint = EXCEL_HINT.matcher(start);
    boolean hinted = hint.lookingAt();
    firstLine = Math.max(reading.headerRow(), hinted ? 2 : 1);
    Optional<Character> chosen =
        reading
            .config()
            .get(ReadContext.DELIMITER)
            .map(DialectFinder::parse)
            .or(() -> hinted ? Optional.of(hint.group(1).charAt(0)) : Optional.empty());
    Optional<CommentBlock> comments =
        firstLine == 1 && reading.headerRow() == 0
            ? CommentBlock.atTopOf(file, start)
            : Optional.empty();
    return comments.isPresent() ? findBelow(comments.get(), chosen) : find(chosen);
  }

  private CsvDialect findBelow(CommentBlock comments, Optional<Character> chosen) {
    String whole = start;
    start = comments.after();
    firstLine = comments.end();
    CsvDialect below = find(chosen);
    if (!below.heading().hasPlainNames() && below.top().matches(known) < 2) {
      firstLine =
          comments.tableStart(below.delimiter(), below.padded(), below.top().cells().size());
    }
    if (firstLine > 1 && below.top().matches(known) < 2) {
      reading.notice(COMMENTS);
    }
    start = whole;
    return firstLine == comments.end()
        ? below
        : find(firstLine == 1 ? chosen : Optional.of(below.delimiter()));
  }

  private CsvDialect find(Optional<Character> chosen) {
    if (chosen.isPresent()) {
      if (chosen.get() == quoting.quote() || chosen.get() == quoting.escape()) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "The separator '" + chosen.get() + "' is also the quote or the escape.",
            "Give each a character of its own.");
      }
      return required(tryOut(chosen.get()));
    }
    CsvDialect best = null;
    double[] bestScore = {};
    for (int i = 0; i < USUAL.length(); i++) {
      if (start.indexOf(USUAL.charAt(i)) < 0 || USUAL.charAt(i) == quoting.quote()) {
        continue;
      }
      CsvDialect candidate = tryOut(USUAL.charAt(i));
      if (candidate == null && firstFailure == null) {
        // It holds nothing but separators.
        return required(null);
      }
      if (candidate != null && splitsTheTable(candidate)) {
        double[] score = score(candidate);
        if (Arrays.compare(score, bestScore) > 0) {
          best = candidate;
          bestScore = score;
        }
      }
    }
    // A broken header must not pass for a file of one column.
    return best != null ? best : required(firstFailure == null ? tryOut(CsvDialect.NONE) : null);
  }

  static char parse(String delimiter) {
    Character named =
        CsvDialect.NAMED.get(delimiter.replace("\\t", "tab").toLowerCase(Locale.ROOT));
    if (named != null) {
      return named;
    }
    if (delimiter.length() != 1 || "\"\r\n".contains(delimiter)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + delimiter + "' cannot be a separator.",
          "Give one character other than a quote, or comma, semicolon, tab, pipe or space.");
    }
    return delimiter.charAt(0);
  }

  private CsvDialect required(@Nullable CsvDialect dialect) {
    if (dialect != null) {
      return dialect;
    }
    throw firstFailure != null
        ? firstFailure
        : new RowkeepException(
            ErrorCode.EMPTY_REPLY,
            "The file is empty from line " + firstLine + " on.",
            "Check that the export finished, and that the header row is right if you set it.");
  }

  private @Nullable CsvDialect tryOut(char delimiter) {
    List<Line> lines = sample(delimiter, false);
    if (lines.isEmpty()) {
      return null;
    }
    CsvDialect plain = new CsvDialect(delimiter, false, quoting, Heading.of(lines, reading, known));
    return isPadded(plain)
        ? new CsvDialect(
            delimiter, true, quoting, Heading.of(sample(delimiter, true), reading, known))
        : plain;
  }

  private List<Line> sample(char delimiter, boolean padded) {
    List<Line> lines = new ArrayList<>();
    long[] chars = {0};
    try {
      new CsvRows(delimiter, padded, quoting, reading.limits())
          .read(
              file,
              firstLine,
              row -> {
                Line line = row.toLine();
                lines.add(line);
                for (String cell : line.cells()) {
                  chars[0] += cell.length();
                }
                return lines.size() < HeaderFinder.SAMPLE_ROWS && chars[0] < SAMPLE_CHARS;
              });
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.BAD_ENCODING) {
        throw e;
      }
      // It may be the separator that is wrong. If not, the full read meets the fault again.
      firstFailure = firstFailure == null ? e : firstFailure;
    }
    return lines;
  }

  private static boolean isPadded(CsvDialect dialect) {
    Line top = dialect.top();
    for (int i = 1; i < top.span(); i++) {
      if (!top.cell(i).startsWith(" ")) {
        return false;
      }
    }
    return top.span() > 1;
  }

  /** Tells a separator from a character that strays into a file of one column. */
  private boolean splitsTheTable(CsvDialect dialect) {
    Line top = dialect.top();
    if (top.cells().size() < 2) {
      return false;
    }
    if (top.matches(known) > 0) {
      return true;
    }
    List<Line> skipped = dialect.heading().skipped();
    if (skipped.isEmpty()) {
      int split = count(dialect, 2, Integer.MAX_VALUE);
      boolean plainCommas = dialect.delimiter() == ',' && !dialect.padded();
      return split > 0 || dialect.heading().body().isEmpty() || plainCommas;
    }
    // A heading over lines like "Smith, Ann".
    boolean prose = dialect.padded() && !top.afterGap();
    return !prose && splitShare(dialect) > 0.5;
  }

  /** Compared in order, and more is better. */
  private double[] score(CsvDialect dialect) {
    Line top = dialect.top();
    return new double[] {
      top.matches(known),
      // A last line that happens to split says little.
      dialect.heading().body().isEmpty() ? 0 : splitShare(dialect),
      -top.number(),
      count(dialect, top.span(), top.cells().size() + 1),
      top.span()
    };
  }

  private static double splitShare(CsvDialect dialect) {
    return (1.0 + count(dialect, 2, Integer.MAX_VALUE)) / (1 + dialect.heading().body().size());
  }

  private static int count(CsvDialect dialect, int fewestCells, int mostCells) {
    int count = 0;
    for (Line line : dialect.heading().body()) {
      count += line.cells().size() >= fewestCells && line.cells().size() <= mostCells ? 1 : 0;
    }
    return count;
  }
}
