package dev.rowkeep.engine.read.staging;

import java.util.List;

/**
 * Finds the header among a sheet's first rows. It is the first row unless there is evidence against
 * that, because a wrong skip loses rows while a wrong header loses none.
 */
public final class HeaderFinder {
  /** How many rows that are not blank it wants to see. */
  public static final int SAMPLE_ROWS = 60;

  private static final int DEEPEST_HEADER = 40;
  private static final int ROWS_OF_EVIDENCE = 20;

  private final List<Line> lines;

  private HeaderFinder(List<Line> lines) {
    this.lines = lines;
  }

  /** The header's place in the lines. {@code known} holds names that it is likely to have. */
  public static int find(List<Line> lines, List<String> known) {
    int best = new HeaderFinder(lines).byShape();
    int most = lines.get(best).matches(known);
    for (int i = 0; i < Math.min(lines.size(), DEEPEST_HEADER) && most < known.size(); i++) {
      Line line = lines.get(i);
      int matches = line.matches(known);
      // One cell of data may happen to spell a column's name.
      boolean convincing = matches > 1 || i == 0 || (line.afterGap() && line.isAllLabels());
      if (matches > most && convincing) {
        best = i;
        most = matches;
      }
    }
    return best;
  }

  /** Whether a word in the first line heads a column of numbers or dates. */
  static boolean standsOverValues(List<Line> lines) {
    return new HeaderFinder(lines).standsOverValues(0);
  }

  private int byShape() {
    int best = 0;
    int widest = lines.get(0).filled();
    for (int i = 1; i < Math.min(lines.size(), DEEPEST_HEADER); i++) {
      int filled = lines.get(i).filled();
      boolean startsTable;
      if (filled > widest) {
        startsTable = widest == 1 ? followsTitles(i) : followsNarrowerRows(i, widest);
      } else {
        startsTable = filled == widest && best == 0 && followsDetails(i);
      }
      best = startsTable ? i : best;
      widest = Math.max(widest, filled);
    }
    return best;
  }

  /** Each row above has one cell: titles, or the top of a one-column list. */
  private boolean followsTitles(int place) {
    Line line = lines.get(place);
    if (line.isAllLabels() && (line.afterGap() || standsOverValues(place))) {
      return place < ROWS_OF_EVIDENCE / 2 || isWiderBelow(place, 1);
    }
    if (below(place).isEmpty()) {
      return place == 1 && line.filled() > 2 && line.isAllLabels();
    }
    boolean cornerIsUnnamed = line.span() == 2 && lines.get(0).span() == 2 && place == 1;
    // Years and dates make good column names, though seldom for the first column.
    boolean couldBeHeader =
        line.isAllLabels() || (!line.hasValueAt(0) && (line.afterGap() || line.filled() > 2));
    return couldBeHeader && !cornerIsUnnamed && isWiderBelow(place, 1);
  }

  /** The rows above are export details or names of column groups, or a header that is too short. */
  private boolean followsNarrowerRows(int place, int widest) {
    Line line = lines.get(place);
    return line.isAllLabels()
        && isWiderBelow(place, widest)
        && (line.afterGap() || standsOverValues(place));
  }

  /** The rows above are as wide as the table, so only their content tells them from a header. */
  private boolean followsDetails(int place) {
    Line line = lines.get(place);
    Line top = lines.get(0);
    if (!line.afterGap() || line.filled() > 2 || !line.isAllLabels()) {
      return false;
    }
    boolean topIsNoHeader =
        top.cell(0).strip().endsWith(":")
            || (top.filled() == 1 ? place == 1 && top.cell(0).contains(" ") : !top.isAllLabels());
    return topIsNoHeader && standsOverValues(place);
  }

  private boolean isWiderBelow(int place, int width) {
    int wider = 0;
    for (Line line : below(place)) {
      wider += line.filled() > width ? 1 : 0;
    }
    return wider * 2 > below(place).size();
  }

  /** Whether one of its words heads a column of numbers or dates. */
  private boolean standsOverValues(int place) {
    Line line = lines.get(place);
    for (int column = 0; column < line.span(); column++) {
      int values = 0;
      int labels = 0;
      for (Line row : below(place)) {
        values += row.hasValueAt(column) ? 1 : 0;
        labels += row.hasLabelAt(column) ? 1 : 0;
      }
      if (line.hasLabelAt(column) && values > 4 * labels) {
        return true;
      }
    }
    return false;
  }

  private List<Line> below(int place) {
    return lines.subList(place + 1, Math.min(lines.size(), place + 1 + ROWS_OF_EVIDENCE));
  }
}
