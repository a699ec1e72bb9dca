package dev.rowkeep.engine.query;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column read under a format: its own, or one that a view has fixed. Its methods give the store's
 * SQL over a row called {@link Filter#ROW}.
 */
public record TypedColumn(Column column, CellFormat format) {
  /** The columns, each under its own format. */
  public static List<TypedColumn> of(List<Column> columns) {
    return columns.stream().map(column -> new TypedColumn(column, column.format())).toList();
  }

  static TypedColumn find(List<TypedColumn> columns, int number) {
    return columns.stream()
        .filter(reading -> reading.column().number() == number)
        .findAny()
        .orElseThrow(
            () ->
                new RowkeepException(
                    ErrorCode.NOT_FOUND,
                    "There is no column number %d.".formatted(number),
                    "Choose one of the table's columns."));
  }

  /** The cell's value, which is NULL if it is empty or does not fit. */
  public String value(Dialect dialect) {
    if (isConverted()) {
      return TextValues.read(text(dialect), format, dialect);
    }
    boolean lostItsTime =
        format.type() == ColumnType.DATE && column.format().type() != ColumnType.DATE;
    return lostItsTime ? "CAST(%s AS DATE)".formatted(stored()) : stored();
  }

  /** The cell in exactly the format's type, for a SQL view. */
  public String typed(Dialect dialect) {
    if (format.holdsText()) {
      return text(dialect);
    }
    return isConverted() && Family.of(format) == Family.NUMBER
        ? TextValues.exactly(value(dialect), format, dialect)
        : value(dialect);
  }

  /** What the cell sorts by: its value, or its text regardless of letter case and accents. */
  public String sortKey(Dialect dialect) {
    return hasOrderedValues()
        ? value(dialect)
        : "lower(nullif(%s, ''))".formatted(dialect.withoutAccents(text(dialect)));
  }

  /** The cell as the origin spelled it, as nearly as the store can print it. */
  String text(Dialect dialect) {
    return column.format().holdsText()
        ? stored()
        : "coalesce(%s, %s)".formatted(oddSpelling(dialect), printed(dialect));
  }

  /** The cell under its column's display; null if that has none. */
  @Nullable String shown(Dialect dialect) {
    Display display = column.display();
    return display == null
        ? null
        : display.sql(text(dialect), member(dialect, column.displayMember()));
  }

  /** Whether the cell's text or what it shows contains this, in any letter case. It may be NULL. */
  String contains(Dialect dialect, String sought) {
    return textsThatMayHold(dialect, sought).stream()
        .map(text -> dialect.contains(text, sought))
        .collect(joining(" OR ", "(", ")"));
  }

  /** Printing every number and date is the slow part, and most searches are for words. */
  List<String> textsThatMayHold(Dialect dialect, String sought) {
    String text =
        column.format().holdsText() || mayPrint(sought) ? text(dialect) : oddSpelling(dialect);
    Display display = column.display();
    String shown = display != null && display.mayShow(sought) ? shown(dialect) : null;
    return shown == null ? List.of(text) : List.of(text, shown);
  }

  boolean hasOrderedValues() {
    return Family.of(format) != Family.TEXT;
  }

  /** Whether values must be read from the cells' text, since the table holds another kind. */
  boolean isConverted() {
    return hasOrderedValues() && Family.of(format) != Family.of(column.format());
  }

  /** The format that {@link #value} is in. */
  CellFormat valueFormat() {
    if (!isConverted()) {
      return column.format();
    }
    return Family.of(format) == Family.NUMBER ? TextValues.anyNumber(format) : format;
  }

  private String stored() {
    return Filter.ROW + "." + Sql.name(column.sql());
  }

  private String printed(Dialect dialect) {
    return dialect.print(column.format(), stored());
  }

  private String oddSpelling(Dialect dialect) {
    return member(dialect, column.sql());
  }

  private static String member(Dialect dialect, String name) {
    return dialect.spelling(Filter.ROW + "." + Loading.SPELLING.name(), name);
  }

  private boolean mayPrint(String sought) {
    String layout = column.format().layout();
    String letters =
        switch (column.format().type()) {
          case INTEGER, DECIMAL -> layout;
          case FLOAT -> layout + "e infinity nan";
          case BOOLEAN -> layout.isEmpty() ? "true/false" : layout;
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
              layout.matches(".*%[aAbBp].*") ? sought : layout.replaceAll("%-?.", "") + "tz";
          case TEXT, LINK, IMAGE, JSON, BINARY -> sought;
        };
    String known = SearchTerm.plain(letters);
    return SearchTerm.plain(sought)
        .codePoints()
        .allMatch(c -> !Character.isLetter(c) || known.indexOf(c) >= 0);
  }
}
