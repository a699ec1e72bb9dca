package dev.rowkeep.engine.read.staging;

import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the table starts among the first rows of a file or sheet.
 *
 * @param header null when the user said that there is none
 * @param body the sampled rows below it
 * @param skipped the rows above it that were taken for titles, unless its names were expected
 */
public record Heading(@Nullable Line header, List<Line> body, List<Line> skipped) {
  private static final Pattern TOTAL =
      Pattern.compile("(?iu)\\s*((grand )?totals?|sum|summe|gesamt|totaal|totale|итого|合計):?\\s*");
  private static final int QUOTED_CHARS = 60;

  /** The lines start at {@code --header-row} if that is set, and there is at least one. */
  public static Heading of(List<Line> lines, ReadContext reading, List<String> known) {
    if (reading.config().isOn(ReadContext.NO_HEADER)) {
      return new Heading(null, lines, List.of());
    }
    int place = reading.headerRow() > 0 ? 0 : HeaderFinder.find(lines, known);
    Line header = lines.get(place);
    boolean expected = header.matches(known) > 1;
    return new Heading(
        header, lines.subList(place + 1, lines.size()), lines.subList(0, expected ? 0 : place));
  }

  public List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; header != null && i < header.span(); i++) {
      Limits.checkName(header.cell(i));
      fields.add(Field.untyped(header.cell(i)));
    }
    return fields;
  }

  /** The unit is "line" or "row". */
  public String describe(String unit) {
    return header == null ? "no header" : "header on " + unit + " " + header.number();
  }

  /** What was left out as a title, and what was kept although it may not be data. */
  public List<Warning> warnings(String unit, List<String> lastRow) {
    List<Warning> warnings = new ArrayList<>();
    if (header != null && !skipped.isEmpty()) {
      warnings.add(
          new Warning(
              "title-skipped",
              ("The column names were taken from %s %d, and the text above it ('%s') was left out"
                      + " as a title. If that is wrong, set --header-row.")
                  .formatted(unit, header.number(), quote(skipped.get(0)))));
    }
    if (startsWithSecondHeader()) {
      warnings.add(
          new Warning(
              "second-header",
              ("The first row ('%s') looks like units or more column names, and was kept like any other."
                      + " Remove it at the origin, or if it holds the column names, set --header-row %d.")
                  .formatted(quote(body.get(0)), body.get(0).number())));
    }
    Line last = new Line(0, lastRow, false);
    if (isTotals(last)) {
      warnings.add(
          new Warning(
              "totals-row",
              ("The last row ('%s') looks like a totals row, and was kept like any other."
                      + " Remove it at the origin if sums should not count it.")
                  .formatted(quote(last))));
    }
    return warnings;
  }

  private boolean startsWithSecondHeader() {
    return body.size() > 2 && body.get(0).isAllLabels() && HeaderFinder.standsOverValues(body);
  }

  private static boolean isTotals(Line line) {
    for (int i = 0; i < line.span(); i++) {
      if (line.hasLabelAt(i)) {
        return line.filled() > 1 && TOTAL.matcher(line.cell(i)).matches();
      }
    }
    return false;
  }

  private static String quote(Line line) {
    String text = String.join(" ", line.cells()).strip().replaceAll("\\s+", " ");
    return text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "…" : text;
  }
}
