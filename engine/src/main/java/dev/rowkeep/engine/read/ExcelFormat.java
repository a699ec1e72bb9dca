package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.spi.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the number format under which Excel shows a column's cells as the grid does. */
final class ExcelFormat {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\D{0,8}?)([.,]?\\d(?:[\\d.,'’\\h]*\\d)?)(\\D{0,8})");
  private static final Pattern SCIENTIFIC = Pattern.compile("[-+]?[\\d.,]+[eE][-+]?\\d+");
  private static final Pattern MOMENT_PART = Pattern.compile("%-?.|[^%]");
  private static final Map<String, String> MOMENT_CODES =
      Stream.of(
              "Y=yyyy y=yy m=mm -m=m d=dd -d=d b=mmm B=mmmm a=ddd A=dddd H=hh -H=h I=hh -I=h M=mm S=ss p=AM/PM g=000 f=000 ~="
                  .split(" "))
          .map(pair -> pair.split("=", 2))
          .collect(Collectors.toMap(pair -> "%" + pair[0], pair -> pair[1]));

  /** What Excel keeps for a cell: 0.15 for 15%. */
  record Formatted(Number number, String code) {}

  private final ColumnType type;
  private final String momentCode;

  ExcelFormat(CellFormat format) {
    type = format.type();
    momentCode = momentCode(format.layout().isEmpty() ? isoLayout(type) : format.layout());
  }

  ColumnType type() {
    return type;
  }

  /** Empty if no format gives that text. A date or time is Excel's number of days. */
  Optional<Formatted> of(Number number, String shown) {
    if (!(number instanceof BigDecimal value)) {
      return Optional.of(new Formatted(number, momentCode));
    }
    Matcher parts = WRITTEN.matcher(shown.strip());
    if (!parts.matches()) {
      return Optional.of(new Formatted(value, "0.0#############E+00"))
          .filter(any -> SCIENTIFIC.matcher(shown).matches());
    }
    String[] groups = parts.group(2).split("\\D+");
    BigDecimal digits = new BigDecimal(String.join("", groups));
    boolean isPercent = shown.contains("%");
    // Whether the last mark sets off decimals or thousands shows in which gives the value.
    for (int places :
        groups.length == 1 ? List.of(0) : List.of(groups[groups.length - 1].length(), 0)) {
      for (BigDecimal kept : isPercent ? List.of(value, value.movePointLeft(2)) : List.of(value)) {
        BigDecimal size = kept.abs().movePointRight(places + (isPercent ? 2 : 0));
        if (size.setScale(0, RoundingMode.HALF_UP).compareTo(digits) == 0) {
          String whole =
              groups.length > (places > 0 ? 2 : 1)
                  ? "#,##0"
                  : groups[0].startsWith("0") ? "0".repeat(groups[0].length()) : "0";
          String core = whole + (places > 0 ? "." + "0".repeat(places) : "");
          return Optional.of(
              new Formatted(kept, code(parts.group(1), core, parts.group(3), value.signum() < 0)));
        }
      }
    }
    return Optional.empty();
  }

  private static String code(String before, String core, String after, boolean isNegative) {
    String asShown = literal(before) + core + literal(after);
    String sign = "[-−()]";
    return isNegative
        ? literal(before.replaceAll(sign, ""))
            + core
            + literal(after.replaceAll(sign, ""))
            + ";"
            + asShown
        : asShown;
  }

  /** The library writes a code into XML as it is, so this leaves out what would break that. */
  private static String literal(String text) {
    return text.replaceAll("[\"&<>\\p{Cc}]", "").replaceAll("[^%]", "\\\\$0");
  }

  private static String momentCode(String layout) {
    return MOMENT_PART
        .matcher(layout)
        .results()
        .map(
            part ->
                MOMENT_CODES.getOrDefault(
                    part.group(), part.group().startsWith("%") ? "" : literal(part.group())))
        .collect(joining())
        .replace("\\.000", ".000");
  }

  private static String isoLayout(ColumnType type) {
    return type == ColumnType.DATE
        ? "%Y-%m-%d"
        : type == ColumnType.TIME ? "%H:%M:%S" : "%Y-%m-%d %H:%M:%S";
  }
}
