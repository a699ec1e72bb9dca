package dev.rowkeep.engine.query.export;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.RowsSql;
import dev.rowkeep.engine.query.sandbox.Sandbox;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Rows that DuckDB has written to a file itself, as CSV with no header or as Parquet. */
public record SavedRows(ExportFormat format, List<Field> fields, Path file, long count) {
  static boolean takes(ExportFormat format) {
    return format == ExportFormat.PARQUET
        || format == ExportFormat.CSV
        || format == ExportFormat.RAW_CSV;
  }

  /** {@code cells} are expressions over the selected rows, one for each field. */
  public static SavedRows of(
      Sql sql,
      List<Field> fields,
      List<String> cells,
      RowsSql.Selected selected,
      ExportFormat format,
      Path file) {
    List<String> names = Names.allUnique(fields.stream().map(Field::name).toList());
    String rows =
        IntStream.range(0, cells.size())
            .mapToObj(
                i ->
                    cells.get(i)
                        + " AS "
                        + (format == ExportFormat.PARQUET ? Sql.name(names.get(i)) : "c" + i))
            .collect(
                joining(
                    ", ",
                    "SELECT ",
                    " FROM (FROM %s ORDER BY %s)".formatted(selected.rows(), selected.order())));
    if (format == ExportFormat.CSV) {
      rows =
          "SELECT %s FROM (%s)"
              .formatted(CsvExport.keptAsTextSql("CAST(COLUMNS(*) AS VARCHAR)"), rows);
    }
    String options =
        format == ExportFormat.PARQUET
            ? "FORMAT parquet, ROW_GROUP_SIZE " + Sandbox.CELLS_PER_ROW_GROUP / cells.size()
            : "FORMAT csv, HEADER false, COMPRESSION none";
    return new SavedRows(
        format,
        fields,
        file,
        sql.run("COPY (%s) TO %s (%s)".formatted(rows, Sql.text(file), options)));
  }

  /** Gives the number of rows. */
  public long write(OutputStream out) {
    if (format != ExportFormat.PARQUET) {
      format.open(out, fields).close();
    }
    send(file, out);
    return count;
  }

  static void send(Path file, OutputStream out) {
    try {
      Files.copy(file, out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
