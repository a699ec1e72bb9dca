package dev.rowkeep.engine.query.export;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Runs the SQL of callers over HTTP. It never reaches the store: the tables that it names are
 * copied to a DuckDB of its own that can open no other file. So it finds none of Rowkeep's records,
 * and however slow it is, it holds up no sync.
 */
public final class RemoteQueries {
  private static final int AT_ONCE = 2;
  private static final long MOST_ROWS = 1_000_000;

  private final Store store;
  private final Spool spool;
  private final Settings settings;
  private final Semaphore turns = new Semaphore(AT_ONCE, true);

  public RemoteQueries(Store store, Spool spool, Settings settings) {
    this.store = store;
    this.spool = spool;
    this.settings = settings;
  }

  public void run(String query, ExportFormat format, OutputStream out) {
    awaitTurn();
    try (Spool.Scratch scratch = spool.scratch()) {
      Path folder = Files.createDirectory(scratch.get());
      try (DuckDb sandbox =
              DuckDb.inMemory(folder.resolve("spill"), settings.bytes(Option.MEMORY));
          Sql sql = sandbox.connect()) {
        copyIn(QueryOutline.of(sql, query), sql, folder);
        seal(sql, folder);
        if (format == ExportFormat.PARQUET) {
          Files.copy(answer(sql, query, rows -> saveParquet(sql, rows, folder)), out);
        } else {
          List<Field> fields = answer(sql, query, rows -> UserQueries.answerInDuckDb(sql, rows));
          UserQueries.copyAnswer(sql, fields, same -> format.open(out, same));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      turns.release();
    }
  }

  private void awaitTurn() {
    try {
      if (!turns.tryAcquire(
          settings.duration(Option.QUERY_TIMEOUT).toMillis(), TimeUnit.MILLISECONDS)) {
        throw new RowkeepException(
            ErrorCode.TOO_MANY_REQUESTS,
            "Other queries are still running.",
            "Try again in a moment.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RowkeepException(
          ErrorCode.CANCELLED, "The server is stopping.", "Try again later.", e);
    }
  }

  /** All from one snapshot, so that a join sees its tables at the same moment. */
  private void copyIn(QueryOutline query, Sql sandbox, Path folder) {
    sandbox.run("CREATE SCHEMA raw; CREATE SCHEMA views; CREATE SCHEMA history");
    try (WorkArea work = store.openWorkArea()) {
      work.snapshot(
          sql -> {
            int number = 0;
            for (QueryOutline.Name table : query.tables()) {
              copyIn(table, query, work, sql, sandbox, folder.resolve(++number + ".parquet"));
            }
            return number;
          });
    }
  }

  private void copyIn(
      QueryOutline.Name wanted,
      QueryOutline query,
      WorkArea work,
      Sql sql,
      Sql sandbox,
      Path file) {
    String table =
        sql.first(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND lower(table_name) = ?",
                row -> row.getString(1),
                wanted.schema(),
                wanted.table())
            .orElseThrow(
                () ->
                    QueryOutline.invalid(
                        "There is no table %s."
                            .formatted(Words.quote(wanted.schema() + "." + wanted.table()))));
    String name = wanted.schema() + "." + Sql.name(table);
    List<Slot> slots = store.dialect().slots(sql, wanted.schema(), table, query::mayRead);
    String rows = work.borrow("SELECT %s FROM %s".formatted(Slot.names(slots), name), slots);
    // Parquet would round the widest integers to floats.
    work.sql()
        .run(
            "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, COMPRESSION uncompressed)"
                .formatted(
                    cast(slots, slot -> slot.type().endsWith("HUGEINT") ? "VARCHAR" : slot.type()),
                    rows,
                    Sql.text(file)));
    sandbox.run(
        "CREATE OR REPLACE VIEW %s AS SELECT %s FROM read_parquet(%s, hive_partitioning = false)"
            .formatted(name, cast(slots, Slot::type), Sql.path(file)));
  }

  private static String cast(List<Slot> slots, Function<Slot, String> type) {
    return slots.stream()
        .map(
            slot -> "CAST(%1$s AS %2$s) AS %1$s".formatted(Sql.name(slot.name()), type.apply(slot)))
        .collect(joining(", "));
  }

  private static void seal(Sql sql, Path folder) {
    sql.run("SET secret_directory = " + Sql.text(folder));
    sql.run("SET max_temp_directory_size = '2GB'");
    sql.run("SET allowed_directories = [%s]".formatted(Sql.text(folder)));
    sql.run("SET enable_external_access = false");
    sql.run("SET lock_configuration = true");
  }

  /** A sum of integers is a HUGEINT, which Parquet would round to a float. */
  private static Path saveParquet(Sql sql, String rows, Path folder) {
    List<Slot> columns = UserQueries.columnsOf(sql, rows);
    Path file = folder.resolve("answer.parquet");
    sql.run(
        "CREATE TEMP TABLE answer AS SELECT %s %s"
            .formatted(
                cast(columns, slot -> slot.type().replaceAll("\\bU?HUGEINT\\b", "DECIMAL(38,0)")),
                rows));
    sql.run(
        "COPY answer TO %s (FORMAT parquet, ROW_GROUP_SIZE %d)"
            .formatted(Sql.text(file), Exports.CELLS_PER_ROW_GROUP / columns.size()));
    return file;
  }

  /**
   * Worked out in full first, so that the time limit covers it and no error comes after rows.
   *
   * @param fill makes the table "answer" from a FROM clause
   */
  private <T> T answer(Sql sql, String query, Function<String, T> fill) {
    long seconds = Math.max(1, settings.duration(Option.QUERY_TIMEOUT).toSeconds());
    sql.limitTime(Duration.ofSeconds(seconds));
    T filled;
    try {
      filled =
          fill.apply("FROM (FROM query(%s) LIMIT %d)".formatted(Sql.text(query), MOST_ROWS + 1));
    } catch (RowkeepException e) {
      if (!(e.getCause() instanceof SQLException refusal)) {
        throw e;
      }
      if (refusal instanceof SQLTimeoutException) {
        throw new RowkeepException(
            ErrorCode.TIMED_OUT,
            "The query took more than %s.".formatted(Words.count(seconds, "second")),
            "Narrow it, or have the operator raise %s.".formatted(Option.QUERY_TIMEOUT.variable()));
      }
      throw QueryOutline.invalid(
          String.valueOf(refusal.getMessage()).lines().findFirst().orElse(""));
    }
    if (sql.number("SELECT count(*) FROM answer") > MOST_ROWS) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The query gives more than %s.".formatted(Words.count(MOST_ROWS, "row")),
          "Narrow it, or export the whole table.");
    }
    return filled;
  }
}
