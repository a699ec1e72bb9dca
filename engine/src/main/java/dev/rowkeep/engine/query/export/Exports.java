package dev.rowkeep.engine.query.export;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Breaker;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.PastRows;
import dev.rowkeep.engine.query.RowsSql;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.query.sandbox.Sandbox;
import dev.rowkeep.engine.read.XlsxExport;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Writes out a table's rows, or the result of a user's query. */
public final class Exports {
  /** Each holds one of the store's sessions, of which syncs and pages must get their share. */
  private static final Semaphore AT_ONCE = new Semaphore(8, true);

  private final Store store;
  private final Spool spool;

  public Exports(Store store, Spool spool) {
    this.store = store;
    this.spool = spool;
  }

  /** The answer goes to a file first, since the query may start again and a reader may be slow. */
  public void query(String query, ExportFormat format, OutputStream out) {
    try (Spool.Scratch scratch = spool.scratch()) {
      Path file = scratch.get();
      try (FileOutputStream answer = new FileOutputStream(file.toFile())) {
        store.query(query, fields -> format.open(emptied(answer), fields));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      send(file, out);
    }
  }

  private static OutputStream emptied(FileOutputStream file) {
    try {
      file.getChannel().truncate(0);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A column, and the SQL for its cells. */
  private record Exported(Field field, String cell) {}

  /** Gives the number of rows written. They are copied first, so a slow reader holds up no sync. */
  public long rows(Export export, ExportFormat format, OutputStream out) {
    awaitTurn();
    try (WorkArea work = store.openWorkArea();
        Spool.Scratch scratch = spool.scratch()) {
      LongSupplier writing =
          work.snapshot(
              sql -> {
                RowsSql source = rowsOf(work, sql, export);
                List<Exported> columns = columns(source.shown(), export.flags(), format);
                if (format == ExportFormat.PARQUET) {
                  Path file = scratch.get();
                  long rows = saveParquet(work.sql(), columns, source.select(), file);
                  return () -> {
                    send(file, out);
                    return rows;
                  };
                }
                if (export.flags().contains(Export.Flag.AS_SHOWN) && format == ExportFormat.XLSX) {
                  return asShownInExcel(work.sql(), source, columns, out);
                }
                CopiedRows copied =
                    CopiedRows.of(
                        work.sql(), columns.stream().map(Exported::cell).toList(), source.select());
                return () ->
                    copied.write(columns.stream().map(Exported::field).toList(), format, out);
              });
      if (export.flags().contains(Export.Flag.AS_SHOWN) && format == ExportFormat.CSV) {
        CsvExport.markAsUtf8(out);
      }
      return writing.getAsLong();
    } finally {
      AT_ONCE.release();
    }
  }

  /** Each row has its cells as they are shown, and then their values. */
  private static LongSupplier asShownInExcel(
      Sql sql, RowsSql source, List<Exported> columns, OutputStream out) {
    List<Column> shown = source.shown().stream().map(TypedColumn::column).toList();
    List<String> cells =
        Stream.concat(
                columns.stream().map(Exported::cell),
                shown.stream()
                    .map(
                        column ->
                            column.format().holdsText() ? "NULL" : cell(column, ExportFormat.XLSX)))
            .toList();
    CopiedRows copied = CopiedRows.of(sql, cells, source.select());
    return () ->
        copied.write(
            new XlsxExport(
                out,
                columns.stream().map(Exported::field).toList(),
                shown.stream().map(Column::format).toList()),
            cells.size(),
            row -> {});
  }

  private static void awaitTurn() {
    try {
      while (!AT_ONCE.tryAcquire(1, TimeUnit.SECONDS)) {
        Breaker.check();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Breaker.cancelled();
    }
  }

  private static RowsSql rowsOf(WorkArea work, Sql sql, Export export) {
    TableRef target = TableRef.find(sql, export.table());
    if (export.asOf() == null) {
      return RowsSql.of(work, target.table(), export.query().apply(target.table()));
    }
    PastRows.Past past = PastRows.after(work, sql, target, export.asOf());
    return RowsSql.of(work, past, export.query().apply(past.table()));
  }

  private static List<Exported> columns(
      List<TypedColumn> shown, Set<Export.Flag> flags, ExportFormat format) {
    List<Exported> columns = new ArrayList<>();
    boolean asText = flags.contains(Export.Flag.AS_TEXT);
    for (Column column : shown.stream().map(TypedColumn::column).toList()) {
      if (flags.contains(Export.Flag.AS_SHOWN)) {
        columns.add(new Exported(new Field(column.name(), ColumnType.TEXT), column.shownSql()));
        continue;
      }
      columns.add(
          asText
              ? new Exported(
                  new Field(column.name(), ColumnType.TEXT),
                  "coalesce(%s, '')".formatted(text(column)))
              : new Exported(
                  new Field(column.name(), column.format().type()), cell(column, format)));
    }
    if (flags.contains(Export.Flag.META) || columns.isEmpty()) {
      columns.add(loading(Loading.ID, ColumnType.INTEGER));
      columns.add(loading(Loading.ORPHANED, ColumnType.BOOLEAN));
    }
    return columns;
  }

  private static Exported loading(Slot slot, ColumnType type) {
    return new Exported(new Field(slot.name(), type), slot.name());
  }

  /** Databases space their JSON each in its own way, so the space outside strings is dropped. */
  private static String text(Column column) {
    String stringOrSpace = Sql.text("(\"(?:[^\"\\\\]|\\\\.)*\")|\\s+");
    return column.format().type() == ColumnType.JSON
        ? "CASE WHEN %3$s IS NULL THEN %1$s ELSE regexp_replace(%1$s, %2$s, '\\1', 'g') END"
            .formatted(column.spelledSql(), stringOrSpace, Sql.name(column.sql()))
        : column.spelledSql();
  }

  private static String cell(Column column, ExportFormat format) {
    String value = Sql.name(column.sql());
    if (format == ExportFormat.PARQUET) {
      return value;
    }
    if (format == ExportFormat.TABLE) {
      return column.shownSql();
    }
    // Text is its own spelling, even where a store could not hold it as it came.
    return column.format().type() == ColumnType.TEXT
        ? column.spelledSql()
        : column.format().plain(value);
  }

  private static long saveParquet(
      Sql sql, List<Exported> columns, RowsSql.Selected selected, Path file) {
    Iterator<String> names =
        Names.allUnique(columns.stream().map(column -> column.field().name()).toList()).iterator();
    StringJoiner list = new StringJoiner(", ");
    columns.forEach(column -> list.add(column.cell() + " AS " + Sql.name(names.next())));
    return sql.run(
        "COPY (SELECT %s FROM (FROM %s ORDER BY %s)) TO %s (FORMAT parquet, ROW_GROUP_SIZE %d)"
            .formatted(
                list,
                selected.rows(),
                selected.order(),
                Sql.text(file),
                Sandbox.CELLS_PER_ROW_GROUP / columns.size()));
  }

  private static void send(Path file, OutputStream out) {
    try {
      Files.copy(file, out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
