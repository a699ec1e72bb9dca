package dev.rowkeep.engine.read.cell;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a column's numbers print, written as in a spreadsheet: {@code $#,##0.00}.
 *
 * @param group the thousands mark, or empty
 * @param places the decimal places shown even when they are zeros
 */
public record NumberLayout(String prefix, String group, int places, String suffix) {
  private static final Pattern WRITTEN = Pattern.compile("(?s)(.*?)#(?:(.)##)?0\\.(0*)(.*)");

  public static NumberLayout of(CellFormat format) {
    Matcher parts = WRITTEN.matcher(format.layout());
    return parts.matches()
        ? new NumberLayout(
            parts.group(1),
            Objects.requireNonNullElse(parts.group(2), ""),
            parts.group(3).length(),
            parts.group(4))
        : new NumberLayout("", "", format.scale(), "");
  }

  String written() {
    return prefix
        + (group.isEmpty() ? "#" : "#" + group + "##")
        + "0."
        + "0".repeat(places)
        + suffix;
  }
}
