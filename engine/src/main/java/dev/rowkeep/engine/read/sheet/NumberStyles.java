package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.cell.NumberFormat;
import dev.rowkeep.spi.Notice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a sheet's numbers as text. Only a cell's style tells a date from a number. */
public final class NumberStyles {
  private enum Kind {
    NUMBER,
    DATE,
    TIME,
    DATE_AND_TIME,
    DURATION
  }

  /**
   * @param code set if it makes codes, such as 00420
   * @param display the format, if it gives numbers a unit
   * @param newRule set if it made another text in format 7 of the store
   */
  private record Style(
      Kind kind, @Nullable NumberFormat code, String display, @Nullable Notice newRule) {
    Style(Kind kind) {
      this(kind, null, "", null);
    }
  }

  private static final Notice CODES =
      Notice.newRule(
          "code-formats", "a number in a code's format, such as 00000-0000, is read as it shows");
  private static final Notice NOT_DATES =
      Notice.newRule(
          "lettered-formats", "a number whose format has letters, such as 0.00 USD, is no date");
  private static final Style GENERAL = new Style(Kind.NUMBER);
  private static final Pattern DIGITS = Pattern.compile("[^;]*(#|0[.,]0)");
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
  private final Map<Integer, Style> formats = new HashMap<>();
  private final List<Style> styles = new ArrayList<>();
  private final Set<Notice> notices = new HashSet<>();

  public NumberStyles(boolean countsFrom1904) {
    this.countsFrom1904 = countsFrom1904;
    this.dayZero = countsFrom1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
  }

  /** Takes a format that the workbook spells out, before the styles that use it. */
  public void define(int format, String code) {
    formats.put(format, parse(code));
  }

  /** Adds the next style, which has the format of this number. */
  public void addStyle(int format) {
    styles.add(formats.computeIfAbsent(format, NumberStyles::builtIn));
  }

  private static Style builtIn(int id) {
    return switch (id) {
      case 5, 6 -> parse("$#,##0;($#,##0)");
      case 7, 8 -> parse("$#,##0.00;($#,##0.00)");
      case 9, 67 -> parse("0%");
      case 10, 68 -> parse("0.00%");
      case 42 -> parse("$#,##0;$(#,##0);$-");
      case 44 -> parse("$#,##0.00;$(#,##0.00);$-");
      default -> new Style(builtInKind(id));
    };
  }

  private static Kind builtInKind(int id) {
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
      return new Style(Kind.DURATION);
    }
    String letters = DECORATION.matcher(code).replaceAll("");
    boolean time = letters.contains("h") || letters.contains("s");
    boolean date =
        letters.contains("y") || letters.contains("d") || (!time && letters.contains("m"));
    if ((date || time) && !DIGITS.matcher(letters).lookingAt()) {
      return new Style(!date ? Kind.TIME : time ? Kind.DATE_AND_TIME : Kind.DATE);
    }
    NumberFormat format = new NumberFormat(formatCode);
    if (format.isCode()) {
      return new Style(Kind.NUMBER, format, "", code.matches("0+") ? null : CODES);
    }
    return new Style(
        Kind.NUMBER, null, format.hasUnit() ? formatCode : "", date || time ? NOT_DATES : null);
  }

  private Style style(int index) {
    return index < styles.size() ? styles.get(index) : GENERAL;
  }

  /** The style's format if that gives numbers a unit, as 0% does; else empty. */
  public String display(int styleIndex) {
    return style(styleIndex).display();
  }

  /** The new rules by which numbers were spelled so far. */
  public Set<Notice> notices() {
    return notices;
  }

  /** {@code computed} says that it is a formula's result. */
  public String spell(String stored, int styleIndex, boolean computed) {
    if (stored.length() > LONGEST) {
      return stored;
    }
    Style style = style(styleIndex);
    if (style.newRule() != null) {
      notices.add(style.newRule());
    }
    try {
      if (style.kind() != Kind.NUMBER) {
        double days = Double.parseDouble(stored);
        if (days >= FIRST_SERIAL && days < LAST_SERIAL + 1) {
          return moment(Math.round(days * MILLIS_PER_DAY), style.kind());
        }
      }
      String number = plain(stored, computed);
      return style.code() == null ? number : style.code().spellCode(number);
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
    return dated(dayZero.plusDays(beforeFalseLeapDay ? day + 1 : day), time, kind);
  }

  /** Spells a date that is stored as one. Its style only says whether midnight is shown. */
  public String spellDate(LocalDateTime stored, int styleIndex) {
    LocalDateTime rounded = stored.plusNanos(500_000);
    Kind kind = style(styleIndex).kind();
    return dated(
        rounded.toLocalDate(),
        rounded.toLocalTime().toNanoOfDay() / 1_000_000,
        kind == Kind.NUMBER ? Kind.DATE : kind);
  }

  private static String dated(LocalDate date, long millis, Kind kind) {
    return kind == Kind.DATE && millis == 0 ? date.toString() : date + "T" + clock(millis);
  }

  private static String clock(long millis) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(millis * 1_000_000));
  }
}
