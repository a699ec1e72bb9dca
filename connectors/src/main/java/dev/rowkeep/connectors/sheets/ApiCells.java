package dev.rowkeep.connectors.sheets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Sink;
import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives the Sheets API's cells of one tab the value that they hold, spelled as they are shown. */
final class ApiCells {
  private static final Set<String> MOMENTS = Set.of("DATE", "TIME", "DATE_TIME");
  private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
  private static final Pattern DATE =
      Pattern.compile("(\\d{1,2})([./-])(\\d{1,2})\\2(\\d{4}|\\d\\d)(?:\\s.*)?");

  /** A cell that hides its number, shows zero as a dash, or counts in thousands or millions. */
  private static final Pattern STANDS_FOR_NUMBER =
      Pattern.compile("\\h*[-–]?\\h*|\\P{Alnum}*[\\d.,]+\\h?(?:[kKMB]|Mio\\.)?\\P{Alnum}*");

  private static final Notice IN_FULL =
      Notice.newRule(
          "sheet-values", "a private sheet's numbers are read as they are, not as rounded");

  private final Sink sink;
  private final Map<Integer, Character> marks = new HashMap<>();
  private final UnclearCells unclear = new UnclearCells();
  private final Map<Place, Notation> notations = new HashMap<>();
  private char localMark = '.';
  private boolean anyChanged;

  ApiCells(Sink sink) {
    this.sink = sink;
  }

  /** The spreadsheet's, such as de_DE. */
  void setLocale(String locale) {
    Locale local = Locale.forLanguageTag(locale.replace('_', '-'));
    localMark = DecimalFormatSymbols.getInstance(local).getDecimalSeparator() == ',' ? ',' : '.';
  }

  String text(Place place, JsonNode cell) {
    String shown = cell.path("formattedValue").asText();
    JsonNode value = cell.at("/effectiveValue/numberValue");
    if (!value.isNumber()) {
      return shown;
    }
    String type = cell.at("/effectiveFormat/numberFormat/type").asText();
    if (noteDate(place, shown, value.asDouble()) || MOMENTS.contains(type)) {
      return shown;
    }
    BigDecimal number = value.decimalValue();
    char likely = marks.getOrDefault(place.column(), localMark);
    Optional<ShownNumber> read = ShownNumber.of(shown, number, likely);
    if (read.isEmpty() && !standsForNumber(shown, number)) {
      return shown;
    }
    ShownNumber exact = read.orElseGet(() -> ShownNumber.bare(number, likely));
    marks.put(place.column(), exact.mark());
    if (unclear.noteNumber(place, exact.text())) {
      notations.put(place, exact.notation());
    }
    anyChanged |= !exact.text().equals(shown);
    return exact.text();
  }

  /** A code such as 12.34.56 has all of its number's digits, and stays as it is shown. */
  private static boolean standsForNumber(String shown, BigDecimal number) {
    String digits = shown.replaceAll("\\D", "");
    return STANDS_FOR_NUMBER.matcher(shown).matches()
        && (digits.isEmpty() || new BigDecimal(digits).compareTo(number) != 0);
  }

  /** Says whether the cell shows its number as a date of three numbers. */
  private boolean noteDate(Place place, String shown, double days) {
    Matcher parts = DATE.matcher(shown);
    if (!parts.matches() || Math.abs(days) > 3e6) {
      return false;
    }
    LocalDate date = DAY_ZERO.plusDays((long) Math.floor(days));
    int first = Integer.parseInt(parts.group(1));
    int second = Integer.parseInt(parts.group(3));
    boolean dayFirst = first == date.getDayOfMonth() && second == date.getMonthValue();
    boolean monthFirst = second == date.getDayOfMonth() && first == date.getMonthValue();
    boolean isUnclear = Math.max(first, second) <= 12 || parts.group(4).length() == 2;
    if (dayFirst != monthFirst && unclear.note(place, shown, isUnclear)) {
      notations.put(place, dayFirst ? Notation.DAY_FIRST : Notation.MONTH_FIRST);
    }
    return dayFirst || monthFirst;
  }

  /** Tells the sink what the values have settled. */
  void finish() {
    Map<Place, String> cells = unclear.cells();
    notations.forEach(
        (place, notation) -> {
          if (cells.containsKey(place)) {
            UnclearCells.tell(sink, cells.get(place), notation);
          }
        });
    if (anyChanged) {
      sink.notice(IN_FULL);
    }
  }
}
