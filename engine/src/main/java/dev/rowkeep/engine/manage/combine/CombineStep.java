package dev.rowkeep.engine.manage.combine;

import java.util.List;

/** One thing that Combine does to the rows so far. Empty text is a choice not yet made. */
public sealed interface CombineStep {
  /**
   * Adds columns from the rows of another table that match.
   *
   * @param column the one whose value is sought; if it is empty, all the columns are guessed
   * @param match the other table's column that has the value
   * @param loose whether capitals and outer spaces are ignored
   */
  record Lookup(
      String table,
      String column,
      String match,
      List<String> columns,
      Repeats repeats,
      boolean loose,
      boolean onlyMatched)
      implements CombineStep {
    public static Lookup in(String table) {
      return new Lookup(table, "", "", List.of(), Repeats.EACH, false, false);
    }
  }

  /** Puts another table's rows below. With {@code labelled}, a column names each row's table. */
  record Stack(String table, boolean labelled) implements CombineStep {}

  /** Adds a column that is worked out by a spreadsheet's formula. */
  record Computed(String name, String formula) implements CombineStep {}

  /** What becomes of a row that several rows match. */
  enum Repeats {
    EACH,
    FIRST,
    SUM
  }
}
