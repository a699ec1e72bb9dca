package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Sink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Pours one table into a sink by COPY, a large one in parallel ranges of pages. */
final class PostgresCopy {
  private static final int PAGES_PER_RANGE = 1024;
  private static final int MOST_RANGES = 4;

  /** Before version 14 a range of pages cannot be read without scanning them all. */
  private static final String PAGES =
      """
      SELECT pg_relation_size(oid) / current_setting('block_size')::int FROM pg_class
      WHERE oid = %s::regclass AND relkind = 'r'
        AND current_setting('server_version_num')::int >= 140000""";

  private final Connection connection;
  private final SourceTable table;
  private final List<SourceColumn> columns;
  private final Sink sink;
  private final Progress progress;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  PostgresCopy(
      Connection connection,
      SourceTable table,
      List<SourceColumn> columns,
      Sink sink,
      Progress progress) {
    this.connection = connection;
    this.table = table;
    this.columns = columns;
    this.sink = sink;
    this.progress = progress;
  }

  void where(@Nullable String condition) throws SQLException {
    pour(connection, condition, sink.csv());
    rethrow();
  }

  void all(Supplier<Optional<Connection>> joinSnapshot) throws SQLException {
    String size =
        Statements.first(
            connection, PAGES.formatted(Statements.quote(table.sql(), "'")), Cells.TEXT);
    long pages = size == null ? 0 : Long.parseLong(size);
    int cores = Math.max(2, Runtime.getRuntime().availableProcessors());
    long wanted = Math.min(pages / PAGES_PER_RANGE, Math.min(cores, MOST_RANGES));
    List<Connection> helpers =
        Stream.generate(joinSnapshot)
            .limit(Math.max(0, wanted - 1))
            .takeWhile(Optional::isPresent)
            .flatMap(Optional::stream)
            .toList();
    try {
      if (helpers.isEmpty()) {
        where(null);
      } else {
        inRanges(Stream.concat(Stream.of(connection), helpers.stream()).toList(), pages);
      }
    } finally {
      helpers.forEach(Statements::close);
    }
  }

  private void inRanges(List<Connection> readers, long pages) throws SQLException {
    int count = readers.size();
    List<OutputStream> parts = readers.stream().map(reader -> sink.csv()).toList();
    List<CompletableFuture<Void>> running = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      String range =
          "ctid >= '("
              + pages * i / count
              + ",0)'"
              + (i + 1 < count ? " AND ctid < '(" + pages * (i + 1) / count + ",0)'" : "");
      Connection reader = readers.get(i);
      OutputStream part = parts.get(i);
      running.add(
          CompletableFuture.runAsync(
              () -> pour(reader, range, part), work -> new Thread(work, "rowkeep-copy").start()));
    }
    CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)).join();
    rethrow();
  }

  /** Notes a failure rather than throwing it, which also stops the other ranges. */
  private void pour(Connection reader, @Nullable String condition, OutputStream part) {
    String sql = "COPY (" + table.select(columns, condition) + ") TO STDOUT (FORMAT csv)";
    boolean copying = false;
    try (OutputStream out = new BufferedOutputStream(part, 1 << 16)) {
      CopyOut copy = reader.unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
      copying = true;
      int rows = 0;
      for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
        out.write(row);
        if (++rows == Statements.ROWS_PER_REPORT) {
          report(rows);
          rows = 0;
        }
      }
      copying = false;
      report(rows);
    } catch (SQLException e) {
      // The server ends a COPY that it fails; after a fault on the line it is still under way.
      copying &= String.valueOf(e.getSQLState()).matches("08.*|57P.*");
      failure.compareAndSet(null, e);
    } catch (IOException | RuntimeException e) {
      failure.compareAndSet(null, e);
    } finally {
      if (copying) {
        Statements.abandon(reader);
      }
    }
  }

  private synchronized void report(int rows) {
    if (failure.get() != null) {
      throw new java.util.concurrent.CancellationException();
    }
    progress.rows(rows);
  }

  private void rethrow() throws SQLException {
    Exception first = failure.get();
    if (first instanceof SQLException e) {
      throw e;
    }
    if (first instanceof IOException e) {
      throw new UncheckedIOException(e);
    }
    if (first instanceof RuntimeException e) {
      throw e;
    }
  }
}
