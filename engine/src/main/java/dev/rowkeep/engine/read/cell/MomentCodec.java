package dev.rowkeep.engine.read.cell;

import static dev.rowkeep.engine.read.cell.Patterns.sqlContains;
import static dev.rowkeep.engine.read.cell.Patterns.sqlFind;
import static dev.rowkeep.engine.read.cell.Patterns.sqlMatches;
import static dev.rowkeep.engine.read.cell.Patterns.sqlReplace;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.ColumnType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dates, times and timestamps. The layout is a strftime format; a zone in it is literal text. */
record MomentCodec(CellFormat format) implements Codec {
  /** Our own addition to strftime: a second's fraction without its trailing zeros. */
  static final String TRIMMED_FRACTION = "%~";

  private static final String CLOCK_FORMATS =
      "['%H:%M:%S', '%H:%M', '%H:%M:%S.%f', '%I:%M:%S%p', '%I:%M%p', '%I:%M:%S.%f%p', '%I%p']";

  /** Two-digit years come first, since %Y would read 24 as the year 24. */
  private static final String CLEAR_FORMATS =
      "'y%Y %m %d', 'y%Y %b %d', 'y%Y%m%d', '%d %b %y', '%d %b %Y', '%b %d %y', '%b %d %Y'";

  @Override
  public String resemblance() {
    if (format.type() == ColumnType.TIME) {
      return MomentSpelling.ANY_TIME;
    }
    return format.vouchedFor() ? MomentSpelling.ANY_VOUCHED_MOMENT : MomentSpelling.ANY_MOMENT;
  }

  @Override
  public boolean resembles(String cell) {
    return Codec.super.resembles(cell) && Patterns.find(cell, MomentSpelling.SPAN).isEmpty();
  }

  @Override
  public Guess widen(List<String> cells, @Nullable DecimalMark usual) {
    return new MomentGuess(format, cells).guess();
  }

  @Override
  public String quick(String text) {
    String layout = layout();
    if (Patterns.matches(
        layout, "(?:%Y-%m-%d|(?:%Y-%m-%d[T ])?%H:%M:%S(?:\\.%[fg]|%~)?(?:Z|[-+][\\d:]+)?)")) {
      return cast(text);
    }
    String formats =
        layout.contains(TRIMMED_FRACTION)
            ? "[%s, %s]"
                .formatted(
                    Sql.text(layout.replace(TRIMMED_FRACTION, ".%f")),
                    Sql.text(layout.replace(TRIMMED_FRACTION, "")))
            : Sql.text(layout);
    return cast(shifted("try_strptime(" + text + ", " + formats + ")", -offsetMinutes()));
  }

  @Override
  public String careful(String text) {
    String accepted = sqlMatches(text, MomentSpelling.accepted(format));
    if (format.type() == ColumnType.TIME) {
      return "CASE WHEN NOT %s THEN NULL WHEN %s THEN TIME '24:00:00' ELSE %s END"
          .formatted(accepted, sqlContains(text, "^\\D*24"), clock(text));
    }
    String extreme =
        format.vouchedFor()
            ? " WHEN %s THEN %s"
                .formatted(
                    sqlMatches(text, MomentSpelling.EXTREME),
                    sqlReplace(text, "^(\\S+)(.*) BC$", "\\1 (BC)\\2"))
            : "";
    String iso =
        "CASE%s WHEN NOT %s THEN NULL WHEN %s THEN %s WHEN NOT %s THEN %s END"
            .formatted(
                extreme,
                accepted,
                sqlMatches(text, MomentSpelling.ISO),
                text,
                sqlContains(text, MomentSpelling.SPAN),
                respelled(text));
    // A cast to TIMESTAMP would drop an offset instead of applying it.
    return format.type() == ColumnType.TIMESTAMP && format.vouchedFor()
        ? cast("TRY_CAST(" + iso + " AS TIMESTAMPTZ)")
        : cast(iso);
  }

  @Override
  public String print(String value) {
    return strftime(shifted(local(value), offsetMinutes()), layout());
  }

  @Override
  public String plain(String value) {
    if (format.type() == ColumnType.TIME) {
      return "CAST(" + value + " AS VARCHAR)";
    }
    // ISO 8601 signs the years outside 0000 to 9999.
    return "CASE WHEN NOT isfinite(%1$s) THEN CAST(%1$s AS VARCHAR) WHEN year(%1$s) BETWEEN 0 AND 9999 THEN %2$s ELSE printf('%%+05d', year(%1$s)) || %3$s END"
        .formatted(
            local(value),
            strftime(local(value), isoLayout()),
            strftime(local(value), isoLayout().substring("%Y".length())));
  }

  /** Any accepted cell in ISO 8601. */
  private String respelled(String text) {
    String date = sqlFind("lower(" + text + ")", MomentSpelling.ANY_DATE);
    String words = sqlReplace(date, "(\\d)(?:st|nd|rd|th)|([a-z]{3})[a-z]*", "\\1\\2");
    String marked = sqlReplace(sqlReplace(words, "[^a-z\\d]+", " "), "^(\\d{4})", "y\\1");
    String ordered =
        switch (Objects.requireNonNullElse(format.dateOrder(), DateOrder.DMY)) {
          case DMY -> "'%d %m %y', '%d %m %Y'";
          case MDY -> "'%m %d %y', '%m %d %Y'";
          case YMD -> "'%y %m %d'";
        };
    String day =
        "strftime(try_strptime(%s, [%s, %s]), '%%Y-%%m-%%d')"
            .formatted(marked, ordered, CLEAR_FORMATS);
    if (format.type() == ColumnType.DATE) {
      return day;
    }
    return "%s || coalesce(' ' || CAST(%s AS VARCHAR), '') || regexp_extract(%s, %s, 1)"
        .formatted(
            day,
            clock(text),
            text,
            Sql.text("(?i)(?::\\d\\d|\\d\\W?[ap]\\.?m)[^-+]*([-+]\\d\\d:?\\d*)\\D*$"));
  }

  private static String clock(String text) {
    String found = sqlFind("lower(" + text + ")", MomentSpelling.ANY_CLOCK);
    String tidy =
        sqlReplace(
            "replace(" + found + ", ',', '.')",
            "(\\.\\d{6})\\d+|([apm])\\.|" + Patterns.SPACE,
            "\\1\\2");
    return "CAST(try_strptime(" + tidy + ", " + CLOCK_FORMATS + ") AS TIME)";
  }

  private String layout() {
    return format.layout().isEmpty() ? isoLayout() : format.layout();
  }

  private String isoLayout() {
    String clock = "%H:%M:%S" + TRIMMED_FRACTION;
    if (format.type() == ColumnType.TIME) {
      return clock;
    }
    String zone = format.type() == ColumnType.TIMESTAMPTZ ? "Z" : "";
    return format.type() == ColumnType.DATE ? "%Y-%m-%d" : "%Y-%m-%dT" + clock + zone;
  }

  private int offsetMinutes() {
    String offset = Patterns.find(format.layout(), "[-+]\\d[\\d:]*$");
    return offset.isEmpty() ? 0 : ZoneOffset.of(offset).getTotalSeconds() / 60;
  }

  /** A value as something that strftime takes. */
  private String local(String value) {
    if (format.type() == ColumnType.TIME) {
      return "(DATE '2000-01-01' + " + value + ")";
    }
    if (format.type() != ColumnType.TIMESTAMPTZ) {
      return value;
    }
    // The cast goes through ICU and is slow, so it gets only the infinities.
    String finite = "make_timestamp(epoch_us(" + value + "))";
    return format.vouchedFor()
        ? "coalesce(" + finite + ", TRY_CAST(" + value + " AS TIMESTAMP))"
        : finite;
  }

  private String cast(String text) {
    return "TRY_CAST(" + text + " AS " + format.storedType() + ")";
  }

  private static String shifted(String timestamp, int minutes) {
    return minutes == 0 ? timestamp : "try(" + timestamp + " + to_minutes(" + minutes + "))";
  }

  private static String strftime(String value, String layout) {
    int at = layout.indexOf(TRIMMED_FRACTION);
    if (at < 0) {
      return "strftime(" + value + ", " + Sql.text(layout) + ")";
    }
    String tail = layout.substring(at + TRIMMED_FRACTION.length());
    String head =
        "rtrim(rtrim(" + strftime(value, layout.substring(0, at) + ".%f") + ", '0'), '.')";
    return tail.isEmpty()
        ? head
        : "(" + head + " || " + (tail.contains("%") ? strftime(value, tail) : Sql.text(tail)) + ")";
  }
}
