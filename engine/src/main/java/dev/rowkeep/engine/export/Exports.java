package dev.rowkeep.engine.export;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.PastRows;
import dev.rowkeep.engine.spool.Spool;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.sync.StoredRows;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Loading;
import dev.rowkeep.engine.table.Names;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes out a table's rows, or the result of a user's query. */
public final class Exports {
  private final Store store;
  private final Spool spool;

  public Exports(Store store, Spool spool) {
    this.store = store;
    this.spool = spool;
  }

  public void query(String query, ExportFormat format, OutputStream out) {
    store.query(query, fields -> format.open(out, fields));
  }

  /** Gives the number of rows written. */
  public long rows(RowsQuery query, ExportFormat format, OutputStream out) {
    try (WorkArea work = store.openWorkArea()) {
      // Copied out first, so that a slow reader holds up no sync.
      List<Field> fields =
          work.snapshot(sql -> copyOut(work, rowsOf(work, sql, query), query, format));
      return format == ExportFormat.PARQUET
          ? writeParquet(work.sql(), fields, out)
          : UserQueries.copy(
              visitor -> work.sql().each("FROM exported", visitor),
              fields,
              all -> format.open(out, all));
    }
  }

  private static PastRows.Past rowsOf(WorkArea work, Sql sql, RowsQuery query) {
    TableRef target = TableRef.find(sql, query.table());
    String choice =
        query.state().condition()
            + (query.limit() == null
                ? ""
                : " ORDER BY %s LIMIT %d".formatted(Loading.ORDER, query.limit()));
    if (query.asOf() == null) {
      return new PastRows.Past(target.table(), new StoredRows(work, target.table()).where(choice));
    }
    PastRows.Past past = PastRows.after(work, sql, target, query.asOf());
    return new PastRows.Past(past.table(), "(FROM %s WHERE %s)".formatted(past.rows(), choice));
  }

  private static List<Field> copyOut(
      WorkArea work, PastRows.Past source, RowsQuery query, ExportFormat format) {
    List<Field> fields = new ArrayList<>();
    List<String> cells = new ArrayList<>();
    boolean asText = query.flags().contains(RowsQuery.Flag.AS_TEXT);
    for (Column column : source.table().visible()) {
      fields.add(new Field(column.name(), asText ? ColumnType.TEXT : column.format().type()));
      cells.add(asText ? "coalesce(%s, '')".formatted(text(column)) : cell(column, format));
    }
    if (query.flags().contains(RowsQuery.Flag.META) || fields.isEmpty()) {
      fields.add(new Field(Loading.ID.name(), ColumnType.INTEGER));
      fields.add(new Field(Loading.ORPHANED.name(), ColumnType.BOOLEAN));
      cells.addAll(List.of(Loading.ID.name(), Loading.ORPHANED.name()));
    }

    work.sql()
        .run(
            "CREATE TEMP TABLE exported AS SELECT %s FROM %s ORDER BY %s"
                .formatted(
                    IntStream.range(0, cells.size())
                        .mapToObj(i -> cells.get(i) + " AS _rk_" + i)
                        .collect(joining(", ")),
                    source.rows(),
                    Loading.ORDER));
    return fields;
  }

  /** Databases space their JSON each in its own way, so the space outside strings is dropped. */
  private static String text(Column column) {
    String stringOrSpace = Sql.text("(\"(?:[^\"\\\\]|\\\\.)*\")|\\s+");
    return column.format().type() == ColumnType.JSON
        ? "regexp_replace(%s, %s, '\\1', 'g')".formatted(column.spelledSql(), stringOrSpace)
        : column.spelledSql();
  }

  private static String cell(Column column, ExportFormat format) {
    String value = Sql.name(column.sql());
    if (format == ExportFormat.PARQUET) {
      return value;
    }
    // Text is its own spelling, even where a store could not hold it as it came.
    return format == ExportFormat.TABLE || column.format().type() == ColumnType.TEXT
        ? column.spelledSql()
        : column.format().plain(value);
  }

  private long writeParquet(Sql sql, List<Field> fields, OutputStream out) {
    List<String> names = Names.allUnique(fields.stream().map(Field::name).toList());
    try (Spool.Scratch scratch = spool.scratch()) {
      Path file = scratch.get();
      long rows =
          sql.run(
              "COPY (FROM exported AS named(%s)) TO %s (FORMAT parquet)"
                  .formatted(names.stream().map(Sql::name).collect(joining(", ")), Sql.text(file)));
      Files.copy(file, out);
      out.flush();
      return rows;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
