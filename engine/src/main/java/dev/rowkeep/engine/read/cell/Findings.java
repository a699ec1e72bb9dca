package dev.rowkeep.engine.read.cell;

import java.util.ArrayList;
import java.util.List;

/** What the cells of a column that do not print back turned out to be. */
final class Findings {
  /** Cells of one sort. */
  static final class Tally {
    long count;
    final List<String> examples = new ArrayList<>();
  }

  /** Cells that the format cannot read: a few of each shape. */
  final Tally misfits = new Tally();

  /** Spreadsheet errors and zero dates, which stand for no value and widen nothing. */
  final Tally errors = new Tally();

  /** Whether the quick reading gives the right value for all of them. */
  boolean quickIsRight = true;
}
