package dev.rowkeep.engine.store;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Eventually;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** No reader holds up a commit. Each slow one here would go on for far longer than the timeout. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SlowReadersTest extends StoreContract {
  private static final String COUNT = "SELECT count(*) FROM raw.t__data";
  private static final int BULK = 130_000;

  private final List<Thread> readers = new ArrayList<>();

  @BeforeEach
  void mirrorOneRow() {
    data.set("id,v", "1,a");
    bench.mirror("id");
  }

  @AfterEach
  void endReaders() throws InterruptedException {
    for (Thread reader : readers) {
      reader.interrupt();
      reader.join();
    }
  }

  @Test
  void aSmallSyncPassesAReaderWhichKeepsItsMoment() throws Exception {
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> synced = new CompletableFuture<>();
    FutureTask<List<Long>> reader =
        inSnapshot(
            (work, sql) -> {
              long before = sql.number(COUNT);
              begun.complete(true);
              synced.join();
              return List.of(before, sql.number(COUNT));
            });
    begun.join();

    data.set("id,v", "1,b", "2,c");
    bench.sync();

    assertThat(bench.live()).containsExactly("1,b", "2,c");
    synced.complete(true);
    assertThat(reader.get()).containsExactly(1L, 1L);
  }

  @Test
  void aQueryInTheWayOfACommitStartsAgainAndAnswersOnce() throws Exception {
    FutureTask<String> query = start(() -> sql(slowWhileOneRow()));
    AtomicInteger tries = new AtomicInteger();
    FutureTask<Long> copy =
        inSnapshot(
            (work, sql) -> {
              List<Slot> slots = List.of(new Slot("n", "BIGINT"));
              String rows = tries.incrementAndGet() == 1 ? slowWhileOneRow() : COUNT;
              return work.sql().number("FROM " + work.borrow(rows, slots));
            });
    awaitStatements();

    long rows = commitWhatNoReaderMayOverlap();

    assertThat(query.get()).isEqualTo("n\n" + rows + "\n");
    // In PostgreSQL its second snapshot may be from just before the commit.
    assertThat(copy.get()).isIn(1L, rows);
  }

  @Test
  void aBusyReaderNeverKeepsWhatItSawOfSuchACommit() throws Exception {
    AtomicInteger tries = new AtomicInteger();
    CompletableFuture<Long> committed = new CompletableFuture<>();
    FutureTask<Set<Long>> reader =
        inSnapshot(
            (work, sql) -> {
              Set<Long> seen = new HashSet<>(Set.of(sql.number(COUNT)));
              tries.incrementAndGet();
              while (!committed.isDone()) {
                seen.add(sql.number(COUNT));
              }
              return seen;
            });
    Eventually.until("it has begun", () -> tries.get() > 0);

    committed.complete(commitWhatNoReaderMayOverlap());

    assertThat(reader.get()).hasSize(1).isSubsetOf(1L, committed.get());
  }

  @Test
  void aLargeFirstLoadLeavesReadersAlone() throws Exception {
    CompletableFuture<Boolean> loaded = new CompletableFuture<>();
    AtomicInteger tries = new AtomicInteger();
    FutureTask<Boolean> reader =
        inSnapshot((work, sql) -> tries.incrementAndGet() > 0 && loaded.join());
    Eventually.until("it has begun", () -> tries.get() > 0);

    try (WorkArea work = bench.engine.store().openWorkArea()) {
      List<Slot> slots = List.of(new Slot("n", "BIGINT"));
      work.commit(
          sql -> {
            work.createTable("raw.fresh", slots);
            work.insert("raw.fresh", "SELECT range AS n FROM range(%d)".formatted(BULK), slots);
          });
    }

    loaded.complete(true);
    reader.get();
    assertThat(tries).hasValue(1);
  }

  @Test
  void aQueryEndsWhenItsThreadIsInterrupted() {
    FutureTask<String> query = start(() -> sql(slowWhileOneRow()));
    awaitStatements();

    readers.get(0).interrupt();

    assertThatThrownBy(() -> query.get(60, SECONDS))
        .cause()
        .isInstanceOfSatisfying(
            RowkeepException.class,
            e -> assertThat(e.problem().code()).isEqualTo(ErrorCode.CANCELLED));
    assertThat(sql(COUNT)).endsWith("\n1\n");
  }

  @Test
  void aClientThatReadsNothingHoldsNothing() throws Exception {
    CompletableFuture<Boolean> reads = new CompletableFuture<>();
    AtomicInteger stuck = new AtomicInteger();
    List<Consumer<OutputStream>> downloads =
        List.of(
            out ->
                bench
                    .engine
                    .exports()
                    .query("SELECT id, v FROM views.t__data", ExportFormat.CSV, out),
            out ->
                bench
                    .engine
                    .exports()
                    .rows(Export.of("t", RowsQuery.State.LIVE), ExportFormat.CSV, out));
    List<FutureTask<String>> clients =
        downloads.stream().map(download -> start(() -> receive(download, stuck, reads))).toList();
    Eventually.until("both are stuck", () -> stuck.get() == 2);

    commitWhatNoReaderMayOverlap();

    reads.complete(true);
    for (FutureTask<String> client : clients) {
      assertThat(client.get()).isEqualTo("id,v\n1,a\n");
    }
  }

  @Test
  void nothingIsWrittenFromInsideASnapshot() {
    Store store = bench.engine.store();
    try (WorkArea work = store.openWorkArea();
        WorkArea other = store.openWorkArea()) {
      for (Runnable write :
          List.<Runnable>of(
              () -> bench.byHand("DELETE FROM raw.t__data"),
              () -> other.commit(sql -> sql.run("DELETE FROM raw.t__data")),
              () -> store.exclusively(1, () -> true))) {
        assertThatIllegalStateException().isThrownBy(() -> store.read(sql -> run(write)));
        assertThatIllegalStateException().isThrownBy(() -> work.snapshot(sql -> run(write)));
      }
    }
    assertThat(bench.live()).containsExactly("1,a");
  }

  private static boolean run(Runnable action) {
    action.run();
    return true;
  }

  private static String receive(
      Consumer<OutputStream> download, AtomicInteger stuck, CompletableFuture<Boolean> reads) {
    ByteArrayOutputStream client =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] bytes, int start, int length) {
            stuck.incrementAndGet();
            reads.join();
            super.write(bytes, start, length);
          }
        };
    download.accept(client);
    return client.toString();
  }

  /** Many rows in the embedded store, and a new column in PostgreSQL. Gives the rows afterwards. */
  private long commitWhatNoReaderMayOverlap() {
    if (kind == StoreKind.EMBEDDED) {
      bench.byHand("INSERT INTO raw.t__data (id) FROM range(%d)".formatted(BULK));
      return BULK + 1;
    }
    data.set("id,v,added", "1,a,x", "2,b,y");
    assertThat(bench.sync().error()).isNull();
    return 2;
  }

  private String slowWhileOneRow() {
    return "SELECT n FROM (SELECT count(*) AS n FROM raw.t__data) counted WHERE %s"
        .formatted(
            kind == StoreKind.EMBEDDED
                ? "sleep_ms(CASE WHEN n = 1 THEN 900000 ELSE 0 END) IS NULL"
                : "pg_sleep(CASE WHEN n = 1 THEN 900 ELSE 0 END) IS NOT NULL");
  }

  private String sql(String query) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.exports().query(query, ExportFormat.CSV, out);
    return out.toString();
  }

  private <T> FutureTask<T> inSnapshot(BiFunction<WorkArea, Sql, T> reader) {
    return start(
        () -> {
          try (WorkArea work = bench.engine.store().openWorkArea()) {
            return work.snapshot(sql -> reader.apply(work, sql));
          }
        });
  }

  private <T> FutureTask<T> start(Callable<T> reader) {
    FutureTask<T> task = new FutureTask<>(reader);
    readers.add(new Thread(task));
    readers.get(readers.size() - 1).start();
    return task;
  }

  /** Until every reader has been found inside a statement many times in a row. */
  private void awaitStatements() {
    AtomicInteger inARow = new AtomicInteger();
    Eventually.until(
        "the readers are in their slow statements",
        () ->
            inARow.updateAndGet(
                    times ->
                        readers.stream().allMatch(SlowReadersTest::isExecuting) ? times + 1 : 0)
                > 10);
  }

  private static boolean isExecuting(Thread reader) {
    return Stream.of(reader.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("cancellably"));
  }
}
