package dev.rowkeep.engine.read.cell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conversions of one format. Java only proposes a format from a few cells; the SQL alone
 * decides whether a cell fits it. Arguments named text and value are self-contained SQL.
 */
interface Codec {
  /**
   * A proposed format.
   *
   * @param ambiguous a cell with two readings, when no cell has told them apart
   */
  record Guess(CellFormat format, @Nullable String ambiguous) {}

  /** A pattern, for Java and SQL alike, of cells that this format or a wider one may read. */
  String resemblance();

  /** Whether a cell looks like this kind of value. */
  default boolean resembles(String cell) {
    return Patterns.matches(cell, resemblance());
  }

  /**
   * This format, widened for cells that resemble it.
   *
   * @param usual the decimal mark that the cells' surroundings suggest
   */
  Guess widen(List<String> cells, @Nullable DecimalMark usual);

  /** A cheap reading, to be trusted only for a cell that it prints back. */
  String quick(String text);

  /** The exact value of any accepted spelling, else NULL. */
  String careful(String text);

  String print(String value);

  String plain(String value);
}
