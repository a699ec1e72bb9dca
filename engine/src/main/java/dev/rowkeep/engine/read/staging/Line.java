package dev.rowkeep.engine.read.staging;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One of the first rows of a file or sheet that is not blank.
 *
 * @param number the line or sheet row where it starts, from 1
 * @param cells with "" for an empty one
 * @param afterGap whether a blank row stands right above it
 */
public record Line(long number, List<String> cells, boolean afterGap) {
  private static final Pattern VALUE =
      Pattern.compile("[\\s\\p{Sc}(+-]{0,4}\\d[\\d\\h.,:/'TZ+-]{0,40}[\\p{Sc}%)]?\\s?");

  private static final int EXCERPT_CHARS = 60;

  /** Its first words, for a message. */
  String excerpt(ReadContext reading) {
    if (!reading.quotesRows()) {
      return "…";
    }
    String text = String.join(" ", cells).strip().replaceAll("\\s+", " ");
    return text.length() > EXCERPT_CHARS ? text.substring(0, EXCERPT_CHARS) + "…" : text;
  }

  public int filled() {
    int count = 0;
    for (String cell : cells) {
      count += cell.isBlank() ? 0 : 1;
    }
    return count;
  }

  /** The number of cells up to the last filled one. */
  public int span() {
    int span = cells.size();
    while (span > 0 && cells.get(span - 1).isBlank()) {
      span--;
    }
    return span;
  }

  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** Whether the cell looks like a number, an amount, a date or a time, and so not like a name. */
  public boolean hasValueAt(int column) {
    return VALUE.matcher(cell(column)).matches();
  }

  public boolean hasLabelAt(int column) {
    return !cell(column).isBlank() && !hasValueAt(column);
  }

  public boolean isAllLabels() {
    for (int i = 0; i < cells.size(); i++) {
      if (hasValueAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** How many of the names it holds, apart from letter case and outer spaces. */
  public int matches(List<String> names) {
    Set<String> wanted = new HashSet<>();
    for (String name : names) {
      wanted.add(name.strip().toLowerCase(Locale.ROOT));
    }
    int count = 0;
    for (String cell : cells) {
      count += !cell.isBlank() && wanted.remove(cell.strip().toLowerCase(Locale.ROOT)) ? 1 : 0;
    }
    return count;
  }
}
