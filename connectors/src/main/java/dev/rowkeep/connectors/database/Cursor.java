package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds values of a cursor column and writes conditions on it. A value reaches SQL only after it
 * has parsed as a number or a moment.
 */
record Cursor(Database database, Connection connection, SourceTable table, SourceColumn column) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e[+-]\\d+)?");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)"
              + " ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?(?: ?[A-Z]{3,4})?)?");

  /** No clock on earth is further behind UTC. */
  private static final Duration WESTMOST = Duration.ofHours(12);

  /**
   * Below this lie the values that stand for "never": zero dates, year 1, the epoch and -infinity.
   * An earlier bound is out of range for MySQL's TIMESTAMP, which then ignores its index.
   */
  private static final LocalDateTime NEVER = LocalDateTime.of(1970, 1, 3, 0, 0);

  /** Where the next read can safely start; null when that is the very start. */
  @Nullable String mark(DatabaseSettings settings, Instant settledAt, Consumer<Warning> warnings)
      throws SQLException {
    if (holdsNumbers()) {
      return numberMark(settings);
    }
    LocalDateTime limit = LocalDateTime.ofInstant(settledAt, ZoneOffset.UTC);
    // Values that may lie in the future are read, but never move the cursor.
    boolean exact = column.type() == ColumnType.TIMESTAMPTZ && database.sessionIsInUtc();
    String highest =
        pick(column.sql() + " <= " + literal(exact ? limit : limit.minus(WESTMOST)), "DESC", 0);
    if (highest == null) {
      // Text such as 9 or abc sorts above every date.
      String lowest = holdsText() ? pick(column.sql() + " IS NOT NULL", "ASC", 0) : null;
      if (lowest != null && moment(lowest) == null) {
        warnings.accept(unordered());
      }
      return null;
    }
    LocalDateTime moment = moment(highest);
    if (moment != null) {
      LocalDateTime mark = moment.minus(settings.lookBack());
      return mark.isAfter(NEVER) ? Cells.timestamp(mark) : null;
    }
    if (isNumber(highest)) {
      return numberMark(settings);
    }
    if (holdsText() && !highest.isEmpty()) {
      warnings.accept(unordered());
    }
    return null;
  }

  private Warning unordered() {
    return new Warning(
            "cursor-unordered",
            ("The cursor '%s' holds text that is not a date such as 2024-01-31, so every sync"
                    + " reads the whole table. Choose another cursor to read less.")
                .formatted(column.name()))
        .with(Remedy.stream("cursor", null))
        .about(Subject.column(column.name()));
  }

  /** Counts rows, not units, so that it suits any scale and a stray huge value cannot stall it. */
  private @Nullable String numberMark(DatabaseSettings settings) throws SQLException {
    String belowTop = "%1$s < (SELECT MAX(%1$s) FROM %2$s)".formatted(column.sql(), table.sql());
    String value = pick(belowTop, "DESC", settings.lookBackRows());
    return value != null && isNumber(value) ? value : null;
  }

  /** The value of the last of the next {@code rows} rows; null if the read should end instead. */
  @Nullable String valueAbove(@Nullable String after, long rows) throws SQLException {
    String rest = column.sql() + (after == null ? " IS NOT NULL" : " > " + literal(after));
    String value = pick(rest, "ASC", rows - 1);
    return value != null && (isNumber(value) || moment(value) != null) ? value : null;
  }

  String between(@Nullable String after, String upTo) {
    String upper = column.sql() + " <= " + literal(upTo);
    return after == null ? upper : column.sql() + " > " + literal(after) + " AND " + upper;
  }

  /** The rows above a value, and those with none. */
  String above(String after) {
    return "%1$s > %2$s OR %1$s IS NULL".formatted(column.sql(), literal(after));
  }

  /** The rows from a mark on, and those whose cursor says nothing of when they changed. */
  String notBefore(String mark) {
    String name = column.sql();
    LocalDateTime moment = moment(mark);
    if (moment == null) {
      return database.rarely(name + " >= " + literal(mark)) + " OR " + name + " IS NULL";
    }
    String recent;
    if (holdsText()) {
      // Only the day is compared as text, early enough for any offset; an index can serve that.
      recent =
          database.rarely("%s >= '%s'".formatted(name, moment.minus(WESTMOST).toLocalDate()))
              + database
                  .textNotBefore(column, Cells.timestamp(moment))
                  .map(" AND "::concat)
                  .orElse("");
    } else if (column.type() == ColumnType.DATE) {
      recent = name + " >= " + literal(moment.toLocalDate().atStartOfDay());
    } else {
      boolean shifted = column.type() == ColumnType.TIMESTAMPTZ && !database.sessionIsInUtc();
      recent = name + " >= " + literal(shifted ? moment.minus(WESTMOST) : moment);
    }
    return "(%s) OR %s OR %s IS NULL"
        .formatted(recent, database.rarely(name + " < " + literal(NEVER)), name);
  }

  private @Nullable String pick(String condition, String direction, long skipped)
      throws SQLException {
    String sql =
        "%s ORDER BY %s %s %s"
            .formatted(
                table.select(List.of(column), condition),
                column.sql(),
                direction,
                database.oneRowAfter(skipped));
    return Statements.first(connection, sql, column.reader());
  }

  private String literal(String value) {
    if (isNumber(value)) {
      return value;
    }
    LocalDateTime moment = requireNonNull(moment(value), "a saved cursor value");
    return holdsText() || holdsNumbers() ? "'" + value + "'" : literal(moment);
  }

  private String literal(LocalDateTime moment) {
    String timestamp = Cells.timestamp(moment);
    return holdsText() ? "'" + timestamp + "'" : database.timestampLiteral(timestamp);
  }

  private boolean holdsNumbers() {
    ColumnType type = column.type();
    return type == ColumnType.INTEGER || type == ColumnType.DECIMAL || type == ColumnType.FLOAT;
  }

  private boolean holdsText() {
    return column.type() == null || column.type() == ColumnType.TEXT;
  }

  /** Digits in a text column do not count: there, 9 sorts after 10. */
  private boolean isNumber(String value) {
    return column.type() != ColumnType.TEXT && NUMBER.matcher(value).matches();
  }

  /** The moment in UTC, taking one without an offset as UTC already; null if it is not one. */
  private static @Nullable LocalDateTime moment(String value) {
    Matcher parts = MOMENT.matcher(value);
    if (!parts.matches()) {
      return null;
    }
    try {
      return LocalDate.parse(parts.group(1))
          .atTime(LocalTime.parse(Objects.toString(parts.group(2), "00:00")))
          .minusSeconds(ZoneOffset.of(Objects.toString(parts.group(3), "Z")).getTotalSeconds());
    } catch (DateTimeException zeroDate) {
      return null;
    }
  }
}
