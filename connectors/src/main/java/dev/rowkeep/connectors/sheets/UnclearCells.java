package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Sink;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a cell such as 1.250 or 01/02/2024 in each column whose cells can all be read two ways. */
final class UnclearCells {
  private static final String UNIT = "[^\\d.,]{0,5}";
  private static final Pattern EITHER_MARK =
      Pattern.compile(UNIT + "[1-9]\\d{0,2}[.,]\\d{3}" + UNIT);
  private static final Pattern MARKED =
      Pattern.compile("\\P{Alnum}{0,5}\\d+(?:[.,]\\d{3})*[.,]\\d+" + UNIT);
  private static final Notice BY_VALUE =
      Notice.newRule(
          "sheet-notation",
          "a sheet's values settle how to read the likes of 1.250 and 01/02/2024");

  private final Map<Integer, Map.Entry<Place, String>> first = new HashMap<>();
  private final BitSet clear = new BitSet();

  /** Says whether this cell now stands for its column. */
  boolean noteNumber(Place place, String text) {
    if (clear.get(place.column()) || (text.indexOf('.') < 0 && text.indexOf(',') < 0)) {
      return false;
    }
    boolean unclear = EITHER_MARK.matcher(text).matches();
    return (unclear || MARKED.matcher(text).matches()) && note(place, text, unclear);
  }

  /** Says whether this cell now stands for its column. */
  boolean note(Place place, String text, boolean isUnclear) {
    if (!isUnclear) {
      clear.set(place.column());
      first.remove(place.column());
    }
    return !clear.get(place.column())
        && first.putIfAbsent(place.column(), Map.entry(place, text)) == null;
  }

  Map<Place, String> cells() {
    Map<Place, String> cells = new HashMap<>();
    first.values().forEach(cell -> cells.put(cell.getKey(), cell.getValue()));
    return cells;
  }

  static void tell(Sink sink, String cell, Notation notation) {
    sink.notation(cell, notation);
    // Without being told, the engine takes 1.250 for one and a quarter too.
    if (notation != Notation.DECIMAL_POINT || cell.contains(",")) {
      sink.notice(BY_VALUE);
    }
  }
}
