package dev.rowkeep.engine.read.xlsx;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Spells a sheet's numbers as text. Only a cell's style tells a date from a number. */
final class NumberStyles {
  private enum Kind {
    NUMBER,
    DATE,
    TIME,
    DATE_AND_TIME,
    DURATION
  }

  /** {@code digits} is the width that a code such as 00420 is padded to. */
  private record Style(Kind kind, int digits) {}

  private static final Style GENERAL = new Style(Kind.NUMBER, 0);
  private static final Pattern ELAPSED = Pattern.compile("\\[(h+|m+|s+)]");
  private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]");
  private static final long MILLIS_PER_DAY = 86_400_000;
  private static final int FALSE_LEAP_DAY = 60;
  private static final int FIRST_SERIAL = -693_593;
  private static final int LAST_SERIAL = 2_958_465;
  private static final int SHOWN_DIGITS = 15;

  /** Far longer than any real format or number, which take more than linear time to read. */
  private static final int LONGEST = 1000;

  private final boolean countsFrom1904;
  private final LocalDate dayZero;
  private final List<Style> styles = new ArrayList<>();

  NumberStyles(boolean countsFrom1904) {
    this.countsFrom1904 = countsFrom1904;
    this.dayZero = countsFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
  }

  void read(XmlPart xml) {
    Map<Integer, Style> custom = new HashMap<>();
    while (xml.next()) {
      if (xml.is("numFmt")) {
        xml.hold(0);
        custom.put(xml.number("numFmtId", 0), parse(xml.attribute("formatCode")));
      } else if (xml.is("cellXfs")) {
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
          if (xml.is("xf")) {
            int id = xml.number("numFmtId", 0);
            xml.hold(0);
            styles.add(custom.getOrDefault(id, new Style(builtIn(id), 0)));
          }
        }
      }
    }
  }

  private static Kind builtIn(int id) {
    return switch (id) {
      // From 27 on they are East Asian and Thai.
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58 -> Kind.DATE;
      case 71, 72, 73, 74, 81 -> Kind.DATE;
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 75, 76, 78, 80 -> Kind.TIME;
      case 22, 77 -> Kind.DATE_AND_TIME;
      case 46, 79 -> Kind.DURATION;
      default -> Kind.NUMBER;
    };
  }

  private static Style parse(String formatCode) {
    if (formatCode.length() > LONGEST) {
      return GENERAL;
    }
    String code = formatCode.toLowerCase(Locale.ROOT);
    if (ELAPSED.matcher(code).find()) {
      return new Style(Kind.DURATION, 0);
    }
    String letters = DECORATION.matcher(code).replaceAll("");
    boolean time = letters.contains("h") || letters.contains("s");
    if (letters.contains("y") || letters.contains("d") || (!time && letters.contains("m"))) {
      return new Style(time ? Kind.DATE_AND_TIME : Kind.DATE, 0);
    }
    return new Style(time ? Kind.TIME : Kind.NUMBER, code.matches("0+") ? code.length() : 0);
  }

  /** {@code computed} says that it is a formula's result. */
  String spell(String stored, int styleIndex, boolean computed) {
    if (stored.length() > LONGEST) {
      return stored;
    }
    Style style = styleIndex < styles.size() ? styles.get(styleIndex) : GENERAL;
    try {
      if (style.kind() != Kind.NUMBER) {
        double days = Double.parseDouble(stored);
        if (days >= FIRST_SERIAL && days < LAST_SERIAL + 1) {
          return moment(Math.round(days * MILLIS_PER_DAY), style.kind());
        }
      }
      String number = plain(stored, computed);
      boolean padded = number.length() < style.digits() && number.matches("\\d+");
      return padded ? "0".repeat(style.digits() - number.length()) + number : number;
    } catch (NumberFormatException e) {
      // Some programs write NaN or INF.
      return stored;
    }
  }

  /** Drops the noise of binary fractions: Excel stores 1.1 as 1.1000000000000001. */
  private static String plain(String stored, boolean computed) {
    boolean hasExponent = stored.indexOf('E') >= 0 || stored.indexOf('e') >= 0;
    boolean isShort = stored.length() <= SHOWN_DIGITS && !stored.endsWith("0");
    if (!hasExponent && (isShort || stored.indexOf('.') < 0)) {
      return stored;
    }
    BigDecimal exact = new BigDecimal(stored.strip());
    if (Math.abs((long) exact.scale()) > 40) {
      return stored;
    }
    BigDecimal shown = exact.round(new MathContext(SHOWN_DIGITS));
    if (!computed && exact.precision() > SHOWN_DIGITS) {
      double value = Double.parseDouble(stored);
      BigDecimal longer = exact.round(new MathContext(SHOWN_DIGITS + 1));
      shown = shown.doubleValue() == value ? shown : longer.doubleValue() == value ? longer : exact;
    }
    return shown.stripTrailingZeros().toPlainString();
  }

  private String moment(long millis, Kind kind) {
    if (kind == Kind.DURATION) {
      long size = Math.abs(millis);
      long hours = size / 3_600_000;
      String rest = clock(size % 3_600_000).substring(2);
      return (millis < 0 ? "-" : "") + (hours < 10 ? "0" : "") + hours + rest;
    }
    long day = Math.floorDiv(millis, MILLIS_PER_DAY);
    long time = Math.floorMod(millis, MILLIS_PER_DAY);
    if (kind == Kind.TIME && day == 0) {
      return clock(time);
    }
    boolean beforeFalseLeapDay = !countsFrom1904 && day > 0 && day < FALSE_LEAP_DAY;
    String date = dayZero.plusDays(beforeFalseLeapDay ? day + 1 : day).toString();
    return kind == Kind.DATE && time == 0 ? date : date + "T" + clock(time);
  }

  private static String clock(long millis) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(millis * 1_000_000));
  }
}
