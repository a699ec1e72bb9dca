package dev.rowkeep.engine.store.embedded;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.Snapshots;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.Transactions;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The store as one DuckDB file in the home folder. One process has it open at a time. */
public final class EmbeddedStore implements Store {
  private static final String FILE = "store.duckdb";

  private final StoreLock processLock;
  private final Path lockFile;
  private final DuckDb database;
  private final FileScrubber scrubber;
  private final Dialect dialect = new DuckDbDialect();
  private final Workers workers = new LoneWorker();
  private final OwnViews ownViews;
  private final AtomicLong commitsBegun = new AtomicLong();
  private final AtomicLong commitsEnded = new AtomicLong();
  private final Lock writerTurn = new ReentrantLock();
  private final Map<Long, Lock> connectionTurns = new ConcurrentHashMap<>();
  private final Snapshots snapshots = new Snapshots();
  private final BulkCommits bulkCommits = new BulkCommits();

  /** Waits for any other process to close the store, calling {@code onWait} until it has. */
  public EmbeddedStore(Settings settings, Spool spool, OwnViews ownViews, Runnable onWait)
      throws IOException {
    this.ownViews = ownViews;

    lockFile = settings.home().resolve("store.lock");
    processLock = StoreLock.acquire(lockFile, onWait);
    try {
      database =
          DuckDb.open(
              settings.home().resolve(FILE), spool.newPath(), settings.bytes(Option.MEMORY));
      scrubber = new FileScrubber(database, settings.home().resolve(FILE));
      scrubber.catchUp();
    } catch (RuntimeException e) {
      processLock.close();
      throw e;
    }
  }

  @Override
  public <T> T read(Function<Sql, T> reader) {
    try (Sql sql = database.connect()) {
      return readBriefly(sql, "BEGIN READ ONLY", reader);
    }
  }

  @Override
  public <T> T write(Function<Sql, T> writer) {
    snapshots.refuseWriteInside();
    try (Sql sql = database.connect()) {
      return holding(writerTurn, () -> commit(sql, writer, () -> 0));
    }
  }

  @Override
  public WorkArea openWorkArea() {
    return new Area(database.connect());
  }

  @Override
  public <T> T exclusively(long connectionId, Supplier<T> action) {
    snapshots.refuseWriteInside();
    return holding(
        connectionTurns.computeIfAbsent(connectionId, id -> new ReentrantLock()), action);
  }

  @Override
  public boolean mayTieTables() {
    return false;
  }

  @Override
  public void query(String query, Function<List<Field>, RowWriter> output) {
    // query() takes exactly one SELECT, and the transaction refuses writes hidden inside one.
    String rows = "FROM query(%s)".formatted(Sql.text(query));
    try (Sql sql = database.connect()) {
      List<Field> fields =
          snapshot(
              sql,
              "BEGIN READ ONLY",
              same -> UserQueries.run(() -> UserQueries.answerInDuckDb(sql, rows)));
      UserQueries.copyAnswer(sql, fields, output);
    }
  }

  @Override
  public void erase(List<String> tables, Runnable deletion) {
    scrubber.after(deletion);
  }

  @Override
  public Workers workers() {
    return workers;
  }

  /** The lock file is never replaced, and keeps its number when its folder is renamed. */
  @Override
  public String identity() {
    try {
      return lockFile.getFileSystem().supportedFileAttributeViews().contains("unix")
          ? "file " + Files.getAttribute(lockFile, "unix:ino")
          : "file " + lockFile.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Object changeMark() {
    long ended = commitsEnded.get();
    // While a commit is under way, no mark can say which side of it a reader is on.
    return commitsBegun.get() == ended ? Long.valueOf(ended) : new Object();
  }

  @Override
  public Object endedChangesMark() {
    return commitsEnded.get();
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

  private <T> T readBriefly(Sql sql, String begin, Function<Sql, T> reader) {
    if (snapshots.isOpenOnThisThread()) {
      // What keeps bulk commits from the outer snapshot does so for this one.
      return Transactions.run(sql, begin, reader);
    }
    Snapshots.Attempt admitted = bulkCommits.admitBrief();
    try (admitted) {
      return snapshots.once(() -> Transactions.run(sql, begin, reader));
    }
  }

  private <T> T snapshot(Sql sql, String begin, Function<Sql, T> reader) {
    return snapshots.isOpenOnThisThread()
        ? readBriefly(sql, begin, reader)
        : snapshots.givingWay(
            bulkCommits::admitLong, each -> Transactions.run(sql, begin, each), reader);
  }

  /** {@code unseenRows} counts those written to new tables, which no other reader can name yet. */
  private <T> T commit(Sql sql, Function<Sql, T> writer, LongSupplier unseenRows) {
    long before = sql.rowsWritten();
    return Transactions.run(
        sql,
        "BEGIN",
        writer,
        () -> {
          if (sql.rowsWritten() - before - unseenRows.getAsLong() < BulkCommits.ROWS) {
            finish(sql);
          } else {
            bulkCommits.alone(() -> finish(sql));
          }
        });
  }

  private void finish(Sql transaction) {
    commitsBegun.incrementAndGet();
    try {
      transaction.run("COMMIT");
    } finally {
      commitsEnded.incrementAndGet();
    }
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
    private final Set<String> newTables = new HashSet<>();
    private long rowsInNewTables;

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
    public void createTable(String storeTable, List<Slot> slots) {
      sql.run("CREATE TABLE %s (%s)".formatted(storeTable, dialect.define(slots)));
      newTables.add(storeTable);
    }

    @Override
    public void insert(String storeTable, String workQuery, List<Slot> slots) {
      long rows =
          sql.run("INSERT INTO %s (%s) %s".formatted(storeTable, Slot.names(slots), workQuery));
      rowsInNewTables += newTables.contains(storeTable) ? rows : 0;
    }

    @Override
    public <T> T snapshot(Function<Sql, T> reader) {
      return EmbeddedStore.this.snapshot(sql, "BEGIN", reader);
    }

    @Override
    public void commit(Consumer<Sql> writes) {
      snapshots.refuseWriteInside();
      newTables.clear();
      rowsInNewTables = 0;
      // Rows carry their position.
      sql.keepRowOrder(false);
      EmbeddedStore.this.commit(
          sql,
          same -> {
            writes.accept(same);
            return true;
          },
          () -> rowsInNewTables);
      sql.keepRowOrder(true);
    }

    @Override
    public void close() {
      sql.close();
    }
  }
}
