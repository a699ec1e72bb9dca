package dev.rowkeep.engine.query.export;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.RowsSql;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows copied to a work area, so that a snapshot can end before they are written out. Each is
 * packed into one value: sorting hundreds of columns takes more memory than DuckDB may use, and its
 * driver is slow to hand over cells one by one.
 */
public record CopiedRows(Sql sql, String order) {
  /** In a packed row, this is followed by one of the three letters below. */
  private static final char MARK = '\u001f';

  private static final char END_OF_CELL = ',';
  private static final char NULL = '0';
  private static final char MARK_ITSELF = '!';

  /** {@code cells} are expressions over the selected rows. */
  public static CopiedRows of(Sql sql, List<String> cells, RowsSql.Selected selected) {
    sql.run(
        "CREATE TEMP TABLE copied AS SELECT encode(concat('', %s)) AS packed, %s FROM %s"
            .formatted(
                cells.stream().map(CopiedRows::pack).collect(joining(", ")),
                selected.order(),
                selected.rows()));
    return new CopiedRows(sql, selected.order());
  }

  /** Gives the number of rows. */
  public long write(List<Field> fields, ExportFormat format, OutputStream out) {
    return write(fields, format, out, cells -> {});
  }

  /** The same, with a chance to change each row's cells. */
  public long write(
      List<Field> fields,
      ExportFormat format,
      OutputStream out,
      Consumer<@Nullable String[]> finish) {
    return write(format.open(out, fields), fields.size(), finish);
  }

  long write(RowWriter writer, int width, Consumer<@Nullable String[]> finish) {
    @Nullable String[] cells = new String[width];
    long count =
        sql.each(
            "SELECT packed FROM copied ORDER BY " + order,
            row -> {
              unpack(row.getBytes(1), cells);
              finish.accept(cells);
              writer.write(cells);
            });
    // Not closed on failure: a finished-looking file would hide that rows are missing.
    writer.close();
    return count;
  }

  private static String pack(String cell) {
    return "coalesce(replace(CAST(%s AS VARCHAR), %s, %s), %s), %s"
        .formatted(cell, Sql.text(MARK), marked(MARK_ITSELF), marked(NULL), marked(END_OF_CELL));
  }

  private static String marked(char letter) {
    return Sql.text("" + MARK + letter);
  }

  private static void unpack(byte[] packed, @Nullable String[] cells) {
    int cell = 0;
    int start = 0;
    byte seen = END_OF_CELL;
    for (int at = 0; at < packed.length; at++) {
      if (packed[at] != MARK) {
        continue;
      }
      byte letter = packed[++at];
      if (letter == END_OF_CELL) {
        String text = new String(packed, start, at - 1 - start, StandardCharsets.UTF_8);
        cells[cell++] =
            switch (seen) {
              case NULL -> null;
              case MARK_ITSELF -> text.replace("" + MARK + MARK_ITSELF, "" + MARK);
              default -> text;
            };
        start = at + 1;
      }
      seen = letter;
    }
  }
}
