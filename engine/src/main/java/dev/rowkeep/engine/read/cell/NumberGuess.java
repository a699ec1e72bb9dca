package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.CellFormat.NARROW;
import static dev.rowkeep.engine.read.cell.CellFormat.WIDE;

import dev.rowkeep.engine.read.cell.Codec.Guess;
import dev.rowkeep.spi.ColumnType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Proposes a decimal mark, a unit, a size and a layout for cells that look like numbers. */
final class NumberGuess {
  /** Signs of currencies that are written with a decimal point. */
  private static final Set<String> POINT_UNITS = Set.of("$", "US$", "£", "¥", "￥", "₹", "₩", "円");

  private record Cell(String text, BigDecimal value) {
    int wholeDigits() {
      return value.signum() == 0 ? 1 : Math.max(1, value.precision() - value.scale());
    }

    int writtenPlaces() {
      return Math.max(0, value.scale());
    }

    int neededPlaces() {
      return Math.max(0, value.stripTrailingZeros().scale());
    }
  }

  private final CellFormat from;
  private final List<String> finite;
  private final boolean allFinite;
  private final String unit;
  private final List<String> ambiguous = new ArrayList<>();

  NumberGuess(CellFormat from, List<String> cells) {
    this.from = from;
    finite = cells.stream().filter(c -> !Patterns.matches(c, NumberSpelling.NOT_FINITE)).toList();
    allFinite = finite.size() == cells.size();
    unit =
        from.unit().isEmpty()
            ? Patterns.commonest(finite.stream().map(NumberGuess::unitOf).filter(u -> !u.isEmpty()))
                .orElse("")
            : from.unit();
  }

  Guess guess(@Nullable DecimalMark usual) {
    DecimalMark mark = from.decimalMark() == null ? markOfCells(usual) : from.decimalMark();
    List<Cell> cells = new ArrayList<>();
    String pattern =
        mark == DecimalMark.COMMA ? NumberSpelling.WITH_COMMA : NumberSpelling.WITH_POINT;
    for (String text : finite) {
      if (Patterns.matches(text, pattern) && (mark != null || !ambiguous.contains(text))) {
        cells.add(read(text, mark));
      }
    }
    CellFormat sized = sized(cells, mark);
    return new Guess(
        cells.isEmpty() ? sized : sized.printedAs(layout(cells, sized).written()),
        sized.decimalMark() == null && !ambiguous.isEmpty() ? ambiguous.get(0) : null);
  }

  private @Nullable DecimalMark markOfCells(@Nullable DecimalMark usual) {
    List<DecimalMark> shown = new ArrayList<>();
    for (String cell : finite) {
      boolean point = Patterns.matches(cell, NumberSpelling.WITH_POINT);
      if (point != Patterns.matches(cell, NumberSpelling.WITH_COMMA)) {
        shown.add(point ? DecimalMark.POINT : DecimalMark.COMMA);
      } else if (!Patterns.find(cell, "\\d[.,]\\d").isEmpty()) {
        ambiguous.add(cell);
      }
    }
    if (!shown.isEmpty() || ambiguous.isEmpty()) {
      return Patterns.commonest(shown.stream()).orElse(null);
    }
    boolean commas = ambiguous.stream().anyMatch(cell -> cell.contains(","));
    if (from.userSet() && from.type() == ColumnType.INTEGER) {
      return commas ? DecimalMark.POINT : DecimalMark.COMMA;
    }
    if (POINT_UNITS.contains(unit) && usual != DecimalMark.COMMA) {
      return DecimalMark.POINT;
    }
    boolean pointsMayGroup = usual == null ? pointsLookLikeThousands() : usual == DecimalMark.COMMA;
    return commas || pointsMayGroup ? null : DecimalMark.POINT;
  }

  /** Money has no three places, and what pads 1.250 with a zero would write 950 as 950.000. */
  private boolean pointsLookLikeThousands() {
    return (!unit.isEmpty() && !unit.equals("%"))
        || (ambiguous.size() < finite.size()
            && ambiguous.stream().anyMatch(cell -> Patterns.matches(cell, ".*0\\D*")));
  }

  private static String unitOf(String cell) {
    return Patterns.matches(cell, "[-\\d.,]*") ? "" : Patterns.find(cell, NumberSpelling.UNIT);
  }

  private static Cell read(String text, @Nullable DecimalMark mark) {
    String digits =
        Patterns.matcher(text.replace(unitOf(text), ""), NumberSpelling.decoration(mark))
            .replaceAll("");
    BigDecimal size = new BigDecimal("0" + digits.replace(',', '.'));
    return new Cell(
        text, Patterns.find(text, NumberSpelling.NEGATIVE).isEmpty() ? size : size.negate());
  }

  private CellFormat sized(List<Cell> all, @Nullable DecimalMark mark) {
    // No cell decides the size of a type that the user set and that can never hold it.
    List<Cell> cells =
        all.stream()
            .filter(cell -> !from.userSet() || cell.wholeDigits() + cell.neededPlaces() <= WIDE)
            .toList();
    int whole = cells.stream().mapToInt(Cell::wholeDigits).max().orElse(1);
    int needed = cells.stream().mapToInt(Cell::neededPlaces).max().orElse(0);
    int written = cells.stream().mapToInt(Cell::writtenPlaces).max().orElse(0);
    DecimalMark settled = mark == null ? DecimalMark.POINT : mark;
    boolean beyondDecimal =
        !allFinite
            || (whole + Math.max(needed, from.scale()) > WIDE
                && cells.stream()
                    .anyMatch(c -> !Patterns.find(c.text(), NumberSpelling.EXPONENT).isEmpty()));
    if (from.type() == ColumnType.FLOAT || (beyondDecimal && !from.vouchedFor())) {
      return from.asNumber(ColumnType.FLOAT, from.userSet() ? mark : settled, 0, 0, unit);
    }
    boolean resize = from.layout().isEmpty() || needed > from.scale() || mark != from.decimalMark();
    int scale = Math.max(from.scale(), resize ? Math.min(written, WIDE - whole) : 0);
    boolean integers =
        scale == 0
            && cells.stream().allMatch(c -> c.value().toBigInteger().bitLength() < Long.SIZE);
    if (from.type() == ColumnType.INTEGER && (integers || from.userSet())) {
      return from.asNumber(ColumnType.INTEGER, mark, 0, 0, unit);
    }
    int precision = whole + scale > NARROW ? WIDE : Math.max(NARROW, from.precision());
    return from.asNumber(ColumnType.DECIMAL, scale > 0 ? settled : mark, precision, scale, unit);
  }

  private NumberLayout layout(List<Cell> cells, CellFormat format) {
    String group =
        Patterns.commonest(
                cells.stream()
                    .filter(cell -> cell.wholeDigits() > 3 && format.type() != ColumnType.FLOAT)
                    .map(cell -> groupOf(cell.text(), format)))
            .orElse("");
    int most = format.type() == ColumnType.FLOAT ? 1 : format.scale();
    int places =
        Patterns.commonest(
                IntStream.iterate(most, shown -> shown >= 0, shown -> shown - 1)
                    .boxed()
                    .flatMap(
                        shown ->
                            cells.stream()
                                .filter(c -> Math.max(shown, c.neededPlaces()) == c.writtenPlaces())
                                .map(c -> shown)))
            .orElse(most);
    String around =
        Patterns.commonest(
                cells.stream()
                    .map(Cell::text)
                    .filter(text -> unitOf(text).equals(unit))
                    .map(
                        text ->
                            Patterns.matcher(
                                    text.replace(unit.isEmpty() ? "U" : unit, "U"),
                                    "[.,]?\\d(?s:.*\\d)?")
                                .replaceFirst("#"))
                    .map(text -> Patterns.matcher(text, "[-+−()]").replaceAll(""))
                    .filter(text -> text.contains("#")))
            .orElse(unit.isEmpty() ? "#" : "U#");
    String[] sides = around.replace("U", unit).split("#", -1);
    return new NumberLayout(sides[0], group, places, sides[1]);
  }

  private static String groupOf(String text, CellFormat format) {
    Matcher first = Patterns.matcher(text, "^\\D*\\d{1,3}([^\\deE])\\d\\d");
    String mark = format.decimalMark() == DecimalMark.COMMA ? "," : ".";
    return first.find() && !first.group(1).equals(mark) ? first.group(1) : "";
  }
}
