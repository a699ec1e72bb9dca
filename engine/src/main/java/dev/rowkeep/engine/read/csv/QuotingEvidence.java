package dev.rowkeep.engine.read.csv;

import java.util.regex.Pattern;

/** Watches a file's rows for signs that it is not quoted in the way that it is being read. */
final class QuotingEvidence {
  private static final Pattern DOUBLED_INSIDE = Pattern.compile("\"(?:[^\"]*+\"\")++[^\"]*+\"");

  private final CsvDialect dialect;
  private final int width;
  private long rows;
  private long quotedRows;
  private boolean endsInOpenQuote;
  private boolean isContradicted;

  QuotingEvidence(CsvDialect dialect) {
    this.dialect = dialect;
    this.width = dialect.top().cells().size();
  }

  /** Whether it and the rows before it could be quoted so. */
  boolean allows(CsvRows row) {
    rows++;
    if (dialect.quoting().equals(Quoting.USUAL)) {
      isContradicted |= endsCellAtBackslash(row) || joinsWholeLines(row);
    } else if (dialect.quoting().equals(Quoting.NONE)) {
      isContradicted |= row.span() > width || isQuotedAfterAll(row);
    } else {
      isContradicted |= row.span() > width || joinsWholeLines(row);
    }
    return !isContradicted;
  }

  /** Whether all the rows bear out the dialect's quoting. */
  boolean fits(boolean endsWithLineBreak) {
    // With quotes around a cell in nearly every row, or one left open, it has quoting and a fault.
    return !isContradicted && quotedRows * 4 < rows * 3 && (endsWithLineBreak || !endsInOpenQuote);
  }

  boolean endsInOpenQuote() {
    return endsInOpenQuote;
  }

  /** As in {@code "a\", b"}, which makes one cell too many. */
  private boolean endsCellAtBackslash(CsvRows row) {
    for (int i = 0; row.width() > width && i < row.span(); i++) {
      if (row.cell(i).endsWith("\\")) {
        return true;
      }
    }
    return false;
  }

  /** A cell runs from a line that is a whole row by itself to another such line. */
  private boolean joinsWholeLines(CsvRows row) {
    for (int i = 0; dialect.delimiter() == '\t' && width > 1 && i < row.span(); i++) {
      String cell = row.cell(i);
      if (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) {
        String[] lines = cell.split("[\r\n]+", -1);
        if (i + 1 + tabsIn(lines[0]) == width
            && tabsIn(lines[lines.length - 1]) + row.width() - i == width) {
          return true;
        }
      }
    }
    return false;
  }

  private static long tabsIn(String text) {
    return text.chars().filter(c -> c == '\t').count();
  }

  /** It has a quoted header, quotes doubled inside quotes, or a piece of a cell of two lines. */
  private boolean isQuotedAfterAll(CsvRows row) {
    boolean hasQuotedCell = false;
    for (int i = 0; i < row.span(); i++) {
      String cell = row.cell(i);
      if (cell.indexOf('"') >= 0) {
        if (row.width() < width || (cell.length() > 4 && DOUBLED_INSIDE.matcher(cell).matches())) {
          return true;
        }
        hasQuotedCell |= cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
      }
    }
    endsInOpenQuote = row.cell(row.span() - 1).lastIndexOf('"') == 0;
    quotedRows += hasQuotedCell ? 1 : 0;
    return hasQuotedCell
        && row.line() == dialect.top().number()
        && dialect.heading().header() != null;
  }
}
