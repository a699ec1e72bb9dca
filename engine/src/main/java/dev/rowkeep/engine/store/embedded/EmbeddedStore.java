package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Transactions;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The store as one DuckDB file in the home folder. One process has it open at a time. */
public final class EmbeddedStore implements Store {
  private static final String FILE = "store.duckdb";

  private final StoreLock processLock;
  private final DuckDb database;
  private final Dialect dialect = new DuckDbDialect();
  private final Workers workers = new LoneWorker();
  private final OwnViews ownViews;
  private final AtomicLong commits = new AtomicLong();
  private final Lock writerTurn = new ReentrantLock();
  private final Map<Long, Lock> connectionTurns = new ConcurrentHashMap<>();

  /** Without it, DuckDB's readers can see half of a large commit. */
  private final ReadWriteLock visibility = new ReentrantReadWriteLock();

  /** Waits for any other process to close the store, calling {@code onWait} until it has. */
  public EmbeddedStore(Settings settings, Spool spool, OwnViews ownViews, Runnable onWait)
      throws IOException {
    this.ownViews = ownViews;

    processLock = StoreLock.acquire(settings.home().resolve("store.lock"), onWait);
    try {
      database =
          DuckDb.open(
              settings.home().resolve(FILE), spool.newPath(), settings.bytes(Option.MEMORY));
    } catch (RuntimeException e) {
      processLock.close();
      throw e;
    }
  }

  @Override
  public <T> T read(Function<Sql, T> reader) {
    try (Sql sql = database.connect()) {
      return snapshot(sql, "BEGIN READ ONLY", reader);
    }
  }

  @Override
  public <T> T write(Function<Sql, T> writer) {
    try (Sql sql = database.connect()) {
      return holding(writerTurn, () -> commit(sql, writer));
    }
  }

  @Override
  public WorkArea openWorkArea() {
    return new Area(database.connect());
  }

  @Override
  public <T> T exclusively(long connectionId, Supplier<T> action) {
    return holding(
        connectionTurns.computeIfAbsent(connectionId, id -> new ReentrantLock()), action);
  }

  @Override
  public void query(String query, Function<List<Field>, RowWriter> output) {
    // query() takes exactly one SELECT, and the transaction refuses writes hidden inside one.
    String rows = "FROM query(%s)".formatted(Sql.text(query));
    read(sql -> UserQueries.run(() -> UserQueries.copyFromDuckDb(sql, rows, output)));
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public Object changeMark() {
    return commits.get();
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public boolean dropCaches() {
    return database.dropCaches();
  }

  @Override
  public void close() {
    try {
      database.close();
    } finally {
      processLock.close();
    }
  }

  private <T> T snapshot(Sql sql, String begin, Function<Sql, T> reader) {
    return holding(visibility.readLock(), () -> Transactions.run(sql, begin, reader));
  }

  private <T> T commit(Sql sql, Function<Sql, T> writer) {
    return Transactions.run(
        sql,
        "BEGIN",
        writer,
        () ->
            holding(
                visibility.writeLock(),
                () -> {
                  commits.incrementAndGet();
                  return sql.run("COMMIT");
                }));
  }

  private static <T> T holding(Lock lock, Supplier<T> action) {
    lock.lock();
    try {
      return action.get();
    } finally {
      lock.unlock();
    }
  }

  /** Work area and store are one connection here, so no row is copied between them. */
  private final class Area implements WorkArea {
    private final Sql sql;

    Area(Sql sql) {
      this.sql = sql;
    }

    @Override
    public Sql sql() {
      return sql;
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
      return "(SELECT * FROM (%s) AS shared(%s))".formatted(storeQuery, Slot.names(slots));
    }

    @Override
    public String lend(String workQuery, List<Slot> slots) {
      return borrow(workQuery, slots);
    }

    @Override
    public void insert(String storeTable, String workQuery, List<Slot> slots) {
      sql.run("INSERT INTO %s (%s) %s".formatted(storeTable, Slot.names(slots), workQuery));
    }

    @Override
    public <T> T snapshot(Function<Sql, T> reader) {
      return EmbeddedStore.this.snapshot(sql, "BEGIN", reader);
    }

    @Override
    public void commit(Consumer<Sql> writes) {
      // Rows carry their position.
      sql.keepRowOrder(false);
      EmbeddedStore.this.commit(
          sql,
          same -> {
            writes.accept(same);
            return true;
          });
      sql.keepRowOrder(true);
    }

    @Override
    public void close() {
      sql.close();
    }
  }
}
