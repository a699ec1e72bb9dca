package dev.rowkeep.engine.query;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns a rule on one column into the store's SQL. */
final class RuleSql {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d{1,18}(?:\\.\\d{1,18})?|\\.\\d{1,18})");
  private static final Pattern SAFE_DAY = Pattern.compile("[1-9]\\d{3}-\\d\\d-\\d\\d");

  private final Sql work;
  private final Dialect dialect;
  private final TypedColumn reading;
  private final CellFormat format;

  /** The two sides of a comparison by value. */
  private record Sides(String cell, String wanted) {}

  RuleSql(Sql work, Dialect dialect, TypedColumn reading) {
    this.work = work;
    this.dialect = dialect;
    this.reading = reading;
    this.format = reading.format();
  }

  String of(Filter.Rule rule) {
    String value = rule.value();
    return switch (rule.operator()) {
      case EQUALS -> holds(equalTo(value.strip()));
      case NOT_EQUALS -> "NOT " + holds(equalTo(value.strip()));
      case CONTAINS -> holds(reading.contains(dialect, value));
      case NOT_CONTAINS -> "NOT " + holds(reading.contains(dialect, value));
      case EMPTY -> holds(empty());
      case NOT_EMPTY -> "NOT " + holds(empty());
      case LESS, AT_MOST, GREATER, AT_LEAST -> holds(compare(rule.operator(), value.strip()));
    };
  }

  private static String holds(String condition) {
    return "coalesce(%s, FALSE)".formatted(condition);
  }

  private String empty() {
    String blank = "coalesce(trim(%s), '') = ''".formatted(reading.text(dialect));
    return reading.hasOrderedValues() ? reading.value(dialect) + " IS NULL AND " + blank : blank;
  }

  private String equalTo(String value) {
    if (value.isEmpty()) {
      return empty();
    }
    Sides sides =
        (reading.hasOrderedValues() ? byValue(value) : Optional.<Sides>empty())
            .orElseGet(() -> byText(value));
    return sides.cell() + " = " + sides.wanted();
  }

  private String compare(Operator operator, String value) {
    Sides sides;
    if (reading.hasOrderedValues()) {
      sides = byValue(value).orElseThrow(() -> unfit(value));
    } else if (NUMBER.matcher(value).matches()) {
      // One "POA" makes a column of prices text, and "9" must still be less than "10".
      sides =
          new Sides(TextValues.number(reading.text(dialect), format, dialect), "(" + value + ")");
    } else {
      sides = byText(value);
    }
    return "%s %s %s".formatted(sides.cell(), operator.written(), sides.wanted());
  }

  private Sides byText(String value) {
    return new Sides(
        dialect.lower("nullif(trim(%s), '')".formatted(reading.text(dialect)), value),
        dialect.lower(dialect.literal(value), value));
  }

  /** Reads the value as the column's cells are read, or else as a plain number or ISO 8601. */
  private Optional<Sides> byValue(String value) {
    String cell = reading.value(dialect);
    return switch (format.type()) {
      case INTEGER, DECIMAL, FLOAT ->
          number(value).map(number -> new Sides(cell, "(" + number + ")"));
      case TIMESTAMP, TIMESTAMPTZ ->
          // A day with no time stands for the whole of it.
          value.contains(":")
              ? typed(cell, format, value)
              : typed(
                  "CAST(%s AS DATE)".formatted(cell),
                  format.chosen(ColumnType.DATE, null, null),
                  value);
      default -> typed(cell, format, value);
    };
  }

  private Optional<String> number(String value) {
    Optional<String> plain = Optional.of(value).filter(NUMBER.asMatchPredicate());
    if (plain.isPresent() && format.decimalMark() != DecimalMark.COMMA) {
      return plain;
    }
    return read(format, value)
        .filter(number -> Character.isDigit(number.charAt(number.length() - 1)))
        .or(() -> plain)
        .or(
            () ->
                Optional.ofNullable(reading.column().display())
                    .flatMap(shown -> shown.valueOf(value)))
        .or(
            () ->
                Optional.of(value.replace(',', '.'))
                    .filter(NUMBER.asMatchPredicate())
                    .filter(any -> format.decimalMark() == DecimalMark.COMMA));
  }

  private Optional<Sides> typed(String cell, CellFormat as, String value) {
    boolean hasDay = as.type() != ColumnType.BOOLEAN && as.type() != ColumnType.TIME;
    return read(as, value)
        .or(() -> read(as.chosen(as.type(), null, null), value))
        .filter(plain -> !hasDay || SAFE_DAY.matcher(plain).lookingAt())
        .map(
            plain -> new Sides(cell, "CAST(%s AS %s)".formatted(Sql.text(plain), as.storedType())));
  }

  private Optional<String> read(CellFormat as, String value) {
    return work.first(
            "SELECT coalesce(%s, '') FROM (SELECT %s AS parsed FROM (VALUES (%s)) AS given(typed))"
                .formatted(
                    as.plain("parsed"), as.parse("typed"), Sql.text(value.replace('\0', '?'))),
            row -> row.getString(1))
        .filter(plain -> !plain.isEmpty());
  }

  private RowkeepException unfit(String value) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s cannot be compared with %s, whose type is %s."
            .formatted(
                Words.quote(value), Words.quote(reading.column().name()), Slugs.of(format.type())),
        "Write the value as the column's cells are written.");
  }
}
