package dev.rowkeep.engine.query.sandbox;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Breaker;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.sql.StoreFault;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.UserQueries;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.embedded.DuckDbDialect;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Runs one SELECT that is not trusted, over the tables as they are at one moment.
 *
 * <p>In the embedded store it reads them in place, once its {@link Manners} are known to be good
 * and it has been bound in a {@link SealedDuckDb}. Any other query runs there, on a copy.
 */
public final class Sandbox implements AutoCloseable {
  /** Only so long does a caller's query share the store's threads, memory and spill folder. */
  private static final Duration STAY = Duration.ofSeconds(3);

  /** A group of Parquet rows is put together in memory. */
  public static final int CELLS_PER_ROW_GROUP = 1_500_000;

  private final Store store;
  private final Spool spool;
  private final Settings settings;

  /** Empty ones, for parsing and binding. Starting one takes longer than most queries. */
  private final Queue<SealedDuckDb> idle = new ConcurrentLinkedQueue<>();

  /** A query's rows, in a temporary table of {@code sql}. {@code columns} are the query's own. */
  public record Answer(Sql sql, String table, List<Slot> columns, Supplier<Path> files) {
    public Path saveParquet(String cells) {
      Path file = files.get();
      sql.run(
          "COPY (SELECT %s FROM %s) TO %s (FORMAT parquet, ROW_GROUP_SIZE %d)"
              .formatted(cells, table, Sql.text(file), CELLS_PER_ROW_GROUP / columns.size()));
      return file;
    }
  }

  private record Job(
      Function<Sql, String> query,
      String table,
      long mostRows,
      Function<List<Slot>, String> cells) {
    String rows(String text) {
      return mostRows == Long.MAX_VALUE
          ? from(text)
          : "FROM (%s LIMIT %d)".formatted(from(text), mostRows + 1);
    }
  }

  public Sandbox(Store store, Spool spool, Settings settings) {
    this.store = store;
    this.spool = spool;
    this.settings = settings;
  }

  public QueryOutline outline(String query) {
    return withEmpty(separate -> QueryOutline.of(separate.sql(), query));
  }

  /** The names, made unique, and DuckDB's types of the columns that a query would give. */
  public List<Slot> columns(String query) {
    QueryOutline outline = outline(query);
    try (WorkArea work = store.openWorkArea()) {
      return bind(query, work.snapshot(sql -> inputs(sql, outline, column -> true)));
    }
  }

  /**
   * Puts the rows of an admin's query, in its order, into a temporary table of a sync's work area.
   *
   * @param query is called in the snapshot that the tables are read from, perhaps more than once
   * @param cells gives a select list over the query's columns
   * @return the query's columns
   */
  public List<Slot> fill(
      WorkArea work,
      String table,
      long mostRows,
      Function<Sql, String> query,
      Function<List<Slot>, String> cells) {
    Job job = new Job(query, table, mostRows, cells);
    return inPlace(work, job, Manners.GREEDY, timeLimit())
        .orElseGet(() -> onACopy(work, job, answer -> handOver(answer, work.sql())));
  }

  /**
   * Works out all the rows of anyone's query first, so that the time limit covers it and no error
   * comes after rows. Their table is called "answer".
   */
  public void answer(
      String query, long mostRows, Function<List<Slot>, String> cells, Consumer<Answer> reader) {
    Job job = new Job(sql -> query, "answer", mostRows, cells);
    try (WorkArea work = store.openWorkArea();
        Spool.Scratch scratch = spool.scratch()) {
      work.sql()
          .run("SET operator_memory_limit = '%dB'".formatted(settings.bytes(Option.MEMORY) / 2));
      inPlace(work, job, Manners.MODEST, STAY)
          .ifPresentOrElse(
              columns -> reader.accept(new Answer(work.sql(), job.table(), columns, scratch)),
              () -> onACopy(work, job, reader));
    }
  }

  /** A select list that gives each column the type that is made from its own. */
  public static String cast(List<Slot> slots, UnaryOperator<String> type) {
    return slots.stream()
        .map(
            slot ->
                "CAST(%1$s AS %2$s) AS %1$s"
                    .formatted(Sql.name(slot.name()), type.apply(slot.type())))
        .collect(joining(", "));
  }

  /** Empty if the query may not run in the store, or has outstayed its welcome there. */
  private Optional<List<Slot>> inPlace(WorkArea work, Job job, Manners worst, Duration stay) {
    if (!(work.dialect() instanceof DuckDbDialect)) {
      return Optional.empty();
    }
    boolean mayOutstay = stay.compareTo(timeLimit()) < 0;
    try {
      return work.snapshot(
          sql -> {
            String query = job.query().apply(sql);
            QueryOutline outline = outline(query);
            if (outline.manners().isWorseThan(worst)) {
              return Optional.empty();
            }
            List<Slot> columns = bind(query, inputs(sql, outline, column -> true));
            workOut(sql, job, query, columns, mayOutstay ? stay : timeLimit());
            return Optional.of(columns);
          });
    } catch (RowkeepException e) {
      if (StoreFault.behind(e) == StoreFault.OUT_OF_MEMORY
          || (mayOutstay && e.problem().code() == ErrorCode.TIMED_OUT)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private List<Slot> onACopy(WorkArea work, Job job, Consumer<Answer> reader) {
    try (SealedDuckDb separate = newSealed()) {
      String query =
          work.snapshot(
              sql -> {
                String text = job.query().apply(sql);
                QueryOutline outline = outline(text);
                inputs(sql, outline, outline::mayRead)
                    .forEach((table, slots) -> separate.copyIn(work, table, slots));
                return text;
              });
      List<Slot> columns =
          within(timeLimit(), () -> UserQueries.columnsOf(separate.sql(), from(query)));
      workOut(separate.sql(), job, query, columns, timeLimit());
      reader.accept(new Answer(separate.sql(), job.table(), columns, separate::newFile));
      return columns;
    }
  }

  private static void handOver(Answer answer, Sql work) {
    List<Slot> slots = UserQueries.columnsOf(answer.sql(), "FROM " + answer.table());
    Path file = answer.saveParquet(SealedDuckDb.forParquet(slots));
    work.run(
        "CREATE OR REPLACE TEMP TABLE %s AS %s"
            .formatted(answer.table(), SealedDuckDb.fromParquet(slots, file)));
  }

  private Map<String, List<Slot>> inputs(Sql sql, QueryOutline outline, Predicate<String> wanted) {
    Map<String, List<Slot>> inputs = new LinkedHashMap<>();
    for (QueryOutline.Name name : outline.tables()) {
      String table =
          sql.first(
                  "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND lower(table_name) = ?",
                  row -> row.getString(1),
                  name.schema(),
                  name.table())
              .orElseThrow(
                  () ->
                      QueryOutline.invalid(
                          "There is no table %s."
                              .formatted(Words.quote(name.schema() + "." + name.table()))));
      inputs.put(
          name.schema() + "." + Sql.name(table),
          store.dialect().slots(sql, name.schema(), table, wanted));
    }
    return inputs;
  }

  private List<Slot> bind(String query, Map<String, List<Slot>> inputs) {
    return withEmpty(separate -> within(timeLimit(), () -> separate.bind(from(query), inputs)));
  }

  private static void workOut(Sql sql, Job job, String query, List<Slot> columns, Duration limit) {
    String statement =
        "CREATE OR REPLACE TEMP TABLE %s AS SELECT %s %s"
            .formatted(job.table(), job.cells().apply(columns), job.rows(query));
    within(limit, () -> sql.run(statement));
    if (sql.number("SELECT count(*) FROM " + job.table()) > job.mostRows()) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The query gives more than %s.".formatted(Words.count(job.mostRows(), "row")),
          "Narrow it, or export the whole table.");
    }
  }

  /** Blames the query for what DuckDB refuses. */
  private static <T> T within(Duration limit, Supplier<T> step) {
    long deadline = System.nanoTime() + limit.toNanos();
    try {
      return Breaker.when(() -> System.nanoTime() - deadline > 0, step);
    } catch (RowkeepException e) {
      Breaker.check();
      if (e.problem().code() == ErrorCode.CANCELLED) {
        throw new RowkeepException(
            ErrorCode.TIMED_OUT,
            "The query took more than %s.".formatted(Words.count(limit.toSeconds(), "second")),
            "Narrow it, or have the operator raise %s.".formatted(Option.QUERY_TIMEOUT.variable()));
      }
      if (e.getCause() instanceof SQLException refusal) {
        throw new RowkeepException(
            ErrorCode.INVALID_QUERY, gist(refusal), QueryOutline.FIX, refusal);
      }
      throw e;
    }
  }

  /** Its first line, and the like names that follow a misspelt one. */
  private static String gist(SQLException refusal) {
    return String.valueOf(refusal.getMessage())
        .replaceFirst("\\RCandidate bindings: (.*)", " Did you mean $1?")
        .lines()
        .findFirst()
        .orElse("");
  }

  /** query() takes exactly one SELECT. */
  private static String from(String query) {
    return "FROM query(%s)".formatted(Sql.text(query));
  }

  private Duration timeLimit() {
    return Duration.ofSeconds(Math.max(1, settings.duration(Option.QUERY_TIMEOUT).toSeconds()));
  }

  private SealedDuckDb newSealed() {
    return new SealedDuckDb(spool.newPath(), settings.bytes(Option.MEMORY));
  }

  /** One that has failed is not used again, since DuckDB may have given up. */
  private <T> T withEmpty(Function<SealedDuckDb, T> use) {
    SealedDuckDb separate = Objects.requireNonNullElseGet(idle.poll(), this::newSealed);
    try {
      T result = use.apply(separate);
      idle.add(separate);
      return result;
    } catch (RuntimeException e) {
      separate.close();
      throw e;
    }
  }

  @Override
  public void close() {
    idle.forEach(SealedDuckDb::close);
  }
}
