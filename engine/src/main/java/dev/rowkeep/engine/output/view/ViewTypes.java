package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.Facets;
import dev.rowkeep.engine.query.Family;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the format that a view fixes for a column. */
record ViewTypes(WorkArea work, Table table) {
  private static final int SAMPLE_ROWS = 1000;
  private static final String HAS_DIGIT = "regexp_matches(cell, '[0-9]')";
  private static final String ADDRESS = "https?://\\S+";
  private static final String PICTURE = ADDRESS + "[.](png|jpe?g|gif|webp|avif|svg)([?#]\\S*)?";
  private static final Pattern PICTURES = Pattern.compile("(?i)image|photo|picture|thumbnail");

  /**
   * The column's own, unless it is text that holds addresses, or values and a few such as "POA".
   */
  CellFormat usual(Column column) {
    CellFormat own = column.format();
    if (own.type() != ColumnType.TEXT || own.userSet()) {
      return own;
    }
    String sample = cells(column, " LIMIT " + SAMPLE_ROWS);
    if (nearlyAll(sample, ADDRESS)) {
      boolean isPicture = PICTURES.matcher(column.name()).find() || nearlyAll(sample, PICTURE);
      return own.chosen(isPicture ? ColumnType.IMAGE : ColumnType.LINK, null, null);
    }
    if (own.declared() != null || own.progress() != CellFormat.Progress.DECIDED) {
      return own;
    }
    CellFormat open = CellFormat.undecided().chosen(null, own.dateOrder(), own.decimalMark());
    long lead =
        work.sql()
            .number("SELECT 2 * count_if(%s) - count(cell) FROM %s".formatted(HAS_DIGIT, sample));
    if (lead <= 0 || Family.of(settle(open, withDigits(sample))) == Family.TEXT) {
      return own;
    }
    CellFormat found = settle(open, withDigits(cells(column, "")));
    return Family.of(found) == Family.TEXT ? own : found;
  }

  CellFormat chosen(Column column, ColumnType type) {
    CellFormat own = column.format();
    CellFormat wanted = own.chosen(type, null, null);
    if (type == own.type()
        || (Family.of(wanted) == Family.of(own) && Family.of(own) != Family.TEXT)) {
      return own;
    }
    if (type == ColumnType.JSON || type == ColumnType.BINARY) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A view cannot make %s %s.".formatted(Words.quote(column.name()), Slugs.of(type)),
          "Set that type on the table's column first.");
    }
    return wanted.holdsText() ? wanted : settle(wanted, cells(column, ""));
  }

  List<Column> withFewValues() {
    List<Column> columns =
        table.arranged().stream()
            .filter(
                c ->
                    c.format().type() == ColumnType.TEXT || c.format().type() == ColumnType.BOOLEAN)
            .toList();
    if (columns.isEmpty()) {
      return columns;
    }
    String few =
        "SELECT count(DISTINCT COLUMNS(*)) BETWEEN 2 AND least(%d, count(*) * 2 // 3) FROM %s"
            .formatted(
                Facets.MOST_VALUES,
                rows(columns.stream().map(Column::slot).toList(), " LIMIT " + SAMPLE_ROWS));
    List<Column> found = new ArrayList<>();
    work.sql()
        .each(
            few,
            row -> {
              for (int i = 0; i < columns.size(); i++) {
                if (row.getBoolean(i + 1)) {
                  found.add(columns.get(i));
                }
              }
            });
    return found;
  }

  private boolean nearlyAll(String cells, String pattern) {
    String lead =
        "SELECT 5 * count_if(regexp_full_match(trim(cell), %s, 'i')) - 4 * count_if(trim(cell) <> '') FROM %s";
    return work.sql().number(lead.formatted(Sql.text(pattern), cells)) > 0;
  }

  private CellFormat settle(CellFormat start, String cells) {
    return TypeFinder.settle(
            work.sql(), cells, List.of(new TypeFinder.Candidate("", "cell", start, null)))
        .get(0)
        .format();
  }

  private static String withDigits(String cells) {
    return "(SELECT cell FROM %s WHERE %s)".formatted(cells, HAS_DIGIT);
  }

  private String cells(Column column, String limit) {
    return "(SELECT %s AS cell FROM %s)"
        .formatted(column.spelledSql(), rows(List.of(column.slot(), Loading.SPELLING), limit));
  }

  private String rows(List<Slot> slots, String limit) {
    return work.borrow(
        "SELECT %s FROM %s WHERE NOT _rk_orphaned%s"
            .formatted(Slot.names(slots), table.raw(), limit),
        slots);
  }
}
