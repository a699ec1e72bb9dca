package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.Snapshots;
import dev.rowkeep.engine.store.Transactions;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** Moves rows between a DuckDB work area and PostgreSQL, by COPY. */
final class PostgresWorkArea implements WorkArea {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int USUAL_LINE_LIMIT = 1 << 20;

  private final Sql work;
  private final Sql store;
  private final Supplier<Sql> connections;
  private final Snapshots snapshots;
  private final Dialect dialect;
  private final OwnViews ownViews;
  private final Spool.Scratch files;
  private int lent;

  PostgresWorkArea(
      Sql work,
      Supplier<Sql> connections,
      Snapshots snapshots,
      Dialect dialect,
      OwnViews ownViews,
      Spool.Scratch files) {
    this.ownViews = ownViews;
    this.work = work;
    this.connections = connections;
    this.store = connections.get();
    this.snapshots = snapshots;
    this.dialect = dialect;
    this.files = files;
  }

  @Override
  public Sql sql() {
    return work;
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public OwnViews ownViews() {
    return ownViews;
  }

  @Override
  public String borrow(String storeQuery, List<Slot> slots) {
    Path file = files.get();
    long lineLimit = Math.max(USUAL_LINE_LIMIT, copyOut(storeQuery, file) + 1024);
    return """
        (SELECT %s FROM read_csv(%s, auto_detect = false, header = true, delim = ',', quote = '"',
          escape = '"', allow_quoted_nulls = false, compression = 'none', hive_partitioning = false,
          max_line_size = %d, buffer_size = %d, columns = {%s}))"""
        .formatted(
            slots.stream()
                .map(slot -> PostgresValues.fromText(slot, slots) + " AS " + Sql.name(slot.name()))
                .collect(joining(", ")),
            Sql.path(file),
            lineLimit,
            Math.max(2 * lineLimit, 8L * USUAL_LINE_LIMIT),
            slots.stream()
                .map(slot -> Sql.text(slot.name()) + ": 'VARCHAR'")
                .collect(joining(", ")));
  }

  /** Gives the length of the longest row. */
  private long copyOut(String storeQuery, Path file) {
    AtomicLong longest = new AtomicLong();
    // The header is there because DuckDB learns the line ending from the first line.
    String copy = "COPY (%s) TO STDOUT (FORMAT csv, HEADER)".formatted(storeQuery);
    try {
      Sql.cancellably(
          store.jdbc().unwrap(PGConnection.class)::cancelQuery,
          () -> longest.set(save(copier().copyOut(copy), file)));
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    return longest.get();
  }

  private long save(CopyOut rows, Path file) throws SQLException {
    long longest = 0;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
      for (byte[] row = rows.readFromCopy(); row != null; row = rows.readFromCopy()) {
        out.write(row);
        longest = Math.max(longest, row.length);
      }
      return longest;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (rows.isActive()) {
        // Cancelling would leave rows on the wire, for the pool's next borrower to trip over.
        store.jdbc().abort(Runnable::run);
      }
    }
  }

  @Override
  public String lend(String workQuery, List<Slot> slots) {
    String table = "pg_temp.lent_" + ++lent;
    store.run("CREATE TEMP TABLE %s (%s)".formatted(table, dialect.define(slots)));
    copy(table, workQuery, slots);
    // Knowing the row count lets the planner choose between index look-ups and a scan.
    store.run("ANALYZE %s (%s)".formatted(table, Sql.name(slots.get(0).name())));
    return table;
  }

  @Override
  public void createTable(String storeTable, List<Slot> slots) {
    store.run("CREATE TABLE %s (%s)".formatted(storeTable, dialect.define(slots)));
  }

  @Override
  public void insert(String storeTable, String workQuery, List<Slot> slots) {
    if (hasExactly(storeTable, slots)) {
      copy(storeTable, workQuery, slots);
    } else {
      store.run(
          "INSERT INTO %s (%s) TABLE %s"
              .formatted(storeTable, Slot.names(slots), lend(workQuery, slots)));
    }
  }

  /** A column of another type would refuse or misread binary values, so they need a cast. */
  private boolean hasExactly(String storeTable, List<Slot> slots) {
    String columns =
        slots.stream()
            .map(
                slot ->
                    "(%s, %s::regtype)"
                        .formatted(Sql.text(slot.name()), Sql.text(dialect.type(slot.type()))))
            .collect(joining(", "));
    return slots.size()
        == store.number(
            "SELECT count(*) FROM pg_attribute WHERE attrelid = %s::regclass AND (attname, atttypid) IN (VALUES %s)"
                .formatted(Sql.text(storeTable), columns));
  }

  private void copy(String storeTable, String workQuery, List<Slot> slots) {
    try {
      CopyIn rows =
          copier()
              .copyIn(
                  "COPY %s (%s) FROM STDIN (FORMAT binary)"
                      .formatted(storeTable, Slot.names(slots)));
      try {
        new BinaryCopy(rows, slots).send(work, JsonbCells.toStore(workQuery, slots));
      } finally {
        if (rows.isActive()) {
          rows.cancelCopy();
        }
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  @Override
  public <T> T snapshot(Function<Sql, T> reader) {
    return snapshots.givingWay(
        () -> new LockWaiters(store, connections),
        each -> Reshapes.readPast(store, work, each),
        reader);
  }

  @Override
  public void commit(Consumer<Sql> writes) {
    snapshots.refuseWriteInside();

    Transactions.run(
        store,
        PostgresStore.BEGIN,
        sql -> {
          ConnectionLocks.fence(sql);
          writes.accept(sql);
          return true;
        });
  }

  @Override
  public void close() {
    try (files;
        work;
        store) {
      if (lent > 0) {
        store.run("DISCARD TEMP");
      }
    }
  }

  private CopyManager copier() throws SQLException {
    return store.jdbc().unwrap(PGConnection.class).getCopyAPI();
  }
}
