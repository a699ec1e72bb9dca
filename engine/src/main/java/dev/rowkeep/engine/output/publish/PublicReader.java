package dev.rowkeep.engine.output.publish;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.output.view.OutputColumn;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.ShownRow;
import dev.rowkeep.engine.output.view.ViewRows;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.GridReader;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.RowsSql;
import dev.rowkeep.engine.query.export.CopiedRows;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Runs visitors' queries, each in one snapshot and within the time limit. */
record PublicReader(Store store, Directory directory, Duration limit) {
  /** A download reads every row, which takes longer than finding a page. */
  private static final int DOWNLOAD_ALLOWANCE = 6;

  /** Bounds the memory that one visitor's page can take. */
  private static final long MOST_CHARACTERS = 8_000_000;

  /** What was read, and the state of the view that it came from. */
  record Read<T>(PublicView view, T result) {}

  record PageOfRows(Grid grid, List<ShownRow> rows) {}

  /** In the copy, each column of outputs holds the row's id. */
  private record Download(CopiedRows rows, List<LongFunction<@Nullable String>> paths) {}

  private interface Reader<T> {
    T read(PublicView view, Sql sql, RowsQuery query);
  }

  Read<PageOfRows> page(PublicView expected, VisitorQuery wanted, String base) {
    try (WorkArea work = store.openWorkArea()) {
      return read(
          work,
          expected,
          wanted,
          limit,
          (view, sql, query) -> {
            Table table = view.source().table();
            if (query.page().size()
                > Math.max(PageLook.USUAL.pageSize(), view.page().look().pageSize())) {
              requireDownload(view);
            }
            Grid grid =
                new GridReader(work, sql, table)
                    .page(query, view.view().facets(table), MOST_CHARACTERS);
            return new PageOfRows(
                grid, OutputColumn.rows(work, sql, view.view(), view.outputs(), grid, base));
          });
    }
  }

  /** Writes the rows as the origin spelled them, safe to open in a spreadsheet. */
  PublicView writeCsv(PublicView expected, VisitorQuery wanted, String base, Path file) {
    try (WorkArea work = store.openWorkArea();
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      Read<Download> copied =
          read(
              work,
              expected,
              wanted,
              limit.multipliedBy(DOWNLOAD_ALLOWANCE),
              (view, sql, query) -> {
                requireDownload(view);
                Table table = view.source().table();
                RowsSql rows = RowsSql.of(work, table, query.limitedTo(null));
                List<String> cells = new ArrayList<>();
                rows.shown().forEach(each -> cells.add(each.column().spelledSql()));
                List<LongFunction<@Nullable String>> paths = new ArrayList<>();
                for (OutputColumn output : view.outputs()) {
                  cells.add(Loading.ID.name());
                  paths.add(output.template().paths(work, sql, table, null));
                }
                return new Download(CopiedRows.of(work.sql(), cells, rows.select()), paths);
              });
      copied
          .result()
          .rows()
          .write(
              copied.view().headings().stream()
                  .map(heading -> Field.untyped(heading.name()))
                  .toList(),
              ExportFormat.CSV,
              out,
              cells -> address(cells, copied.result().paths(), base));
      return copied.view();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void address(
      @Nullable String[] cells, List<LongFunction<@Nullable String>> paths, String base) {
    int at = cells.length - paths.size();
    for (LongFunction<@Nullable String> ofRow : paths) {
      String path = ofRow.apply(Long.parseLong(Objects.requireNonNull(cells[at])));
      cells[at++] = path == null ? null : base + path;
    }
  }

  static void requireDownload(PublicView view) {
    if (!view.page().download()) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN, "This table cannot be downloaded.", "Read it a page at a time.");
    }
  }

  private <T> Read<T> read(
      WorkArea work, PublicView expected, VisitorQuery wanted, Duration time, Reader<T> reader) {
    long started = System.nanoTime();
    try {
      return work.snapshot(
          sql -> {
            sql.limitTime(time);

            PublicView view = directory.within(sql, expected.page().slug());
            Table table = view.source().table();
            ViewRows rows = new ViewRows(work, view.view(), table);
            RowsQuery query = wanted.applyTo(rows.highlighted(), table, view.page().look());
            return new Read<>(view, reader.read(view, sql, query));
          });
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.STORE && System.nanoTime() - started >= time.toNanos()) {
        throw new RowkeepException(
            ErrorCode.TIMED_OUT,
            "Finding these rows took too long.",
            "Try again later, or ask for less.",
            e);
      }
      throw e;
    }
  }
}
