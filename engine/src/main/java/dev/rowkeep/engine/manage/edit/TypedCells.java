package dev.rowkeep.engine.manage.edit;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DateOrder;
import dev.rowkeep.engine.read.cell.NumberLayout;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Spells what someone typed as the column's other cells are spelled: 20% for 20 among percentages.
 */
final class TypedCells {
  private static final Pattern BARE_NUMBER = Pattern.compile("([-+]?)(\\d[\\d.,]*|[.,]\\d+)");

  private TypedCells() {}

  /** Text that is no value of the column's type stays as it is. */
  static String spell(Sql work, Column column, String typed) {
    CellFormat format = column.format();
    String text = typed.strip();
    return switch (format.type()) {
      case INTEGER, DECIMAL, FLOAT -> withUnit(format, text);
      case BOOLEAN, TIME ->
          respelled(work, format, format.chosen(format.type(), null, null), text).orElse(typed);
      case DATE, TIMESTAMP, TIMESTAMPTZ -> moment(work, column, text).orElse(typed);
      case TEXT, LINK, IMAGE, JSON, BINARY -> typed;
    };
  }

  private static String withUnit(CellFormat format, String text) {
    Matcher number = BARE_NUMBER.matcher(text);
    NumberLayout layout = NumberLayout.of(format);
    return format.unit().isEmpty() || !number.matches()
        ? text
        : number.group(1) + layout.prefix() + number.group(2) + layout.suffix();
  }

  /** Where the cells do not show whether the day or the month comes first, both are tried. */
  private static Optional<String> moment(Sql work, Column column, String text) {
    CellFormat format = column.format();
    DateOrder known = format.dateOrder();
    List<String> readings =
        (known == null || known == DateOrder.YMD
                ? Stream.of(DateOrder.DMY, DateOrder.MDY)
                : Stream.of(known))
            .flatMap(
                order ->
                    respelled(work, format, format.chosen(format.type(), order, null), text)
                        .stream())
            .distinct()
            .toList();
    if (readings.size() > 1) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s under %s could be %s or %s."
              .formatted(
                  Words.quote(text), Words.quote(column.name()), readings.get(0), readings.get(1)),
          "Type the one that you mean.");
    }
    return readings.stream().findAny();
  }

  /** Empty unless it can be read, and the column's spelling keeps all of it. */
  private static Optional<String> respelled(
      Sql work, CellFormat format, CellFormat lenient, String text) {
    return work.first(
        "SELECT spelled FROM (SELECT parsed, %s AS spelled FROM (SELECT %s AS parsed FROM (VALUES (%s)) AS given(typed))) WHERE %s = parsed"
            .formatted(
                format.print("parsed"),
                lenient.parse("typed"),
                Sql.text(text.replace('\0', '?')),
                format.parse("spelled")),
        row -> row.getString(1));
  }
}
