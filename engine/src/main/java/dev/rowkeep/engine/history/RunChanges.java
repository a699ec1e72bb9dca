package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.SavedPlan;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.Subject;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows what runs did to a table, or would have done. */
public final class RunChanges {
  public static final int MOST_PER_PAGE = 1000;

  private static final String RESULTS =
"""
FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id LEFT JOIN (
  SELECT run_id, min(version) AS version FROM rowkeep.table_history WHERE table_id = %1$d GROUP BY run_id
) commits USING (run_id) WHERE stream_id = %1$d""";

  private final Store store;

  /** Some of a table's runs, and how many there are. */
  public record Runs(List<Entry> entries, long total) {}

  /** What can still be done with a run. */
  public enum Standing {
    /** It changed the table, and can be undone. */
    UNDOABLE,
    /** It is held, and can be approved or discarded. */
    WAITING,
    /** It can be looked at. */
    SHOWN,
    /** Only its counts are left. */
    NOT_KEPT
  }

  /** A run, as one of its tables met it. */
  public record Entry(
      long run, Run.Cause cause, Instant startedAt, Standing standing, StreamResult result) {}

  /**
   * Which of a run's rows are wanted.
   *
   * @param run null for the held run if one waits, or else the last that changed the table
   * @param column only rows in which this column's cell comes, goes or changes
   * @param page from 1
   */
  public record Query(
      @Nullable Long run,
      @Nullable Change change,
      @Nullable String column,
      long page,
      int pageSize) {
    public Query {
      if (page < 1 || page > Integer.MAX_VALUE || pageSize < 1 || pageSize > MOST_PER_PAGE) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "Pages count from 1, and hold 1 to %s rows.".formatted(Words.number(MOST_PER_PAGE)),
            "Ask for another page or size.");
      }
    }
  }

  /**
   * @param total the rows on all pages
   * @param note why rows that the counts promise are not here
   */
  public record Page(
      Entry entry, List<String> columns, long total, List<RowChange> rows, @Nullable String note) {}

  public RunChanges(Store store) {
    this.store = store;
  }

  /** The runs that changed the table or would have, newest first. */
  public Runs runs(String table, long offset, int limit) {
    return store.read(
        sql -> {
          TableRef target = TableRef.find(sql, table);
          String notable =
              "(outcome NOT IN ('unchanged', 'failed') OR cause = 'discard' OR version IS NOT NULL)";
          return new Runs(
              entries(
                  sql,
                  target,
                  "%s ORDER BY run_id DESC LIMIT %d OFFSET %d".formatted(notable, limit, offset)),
              sql.number(
                  "SELECT count(*) %s AND %s"
                      .formatted(RESULTS.formatted(target.table().id()), notable)));
        });
  }

  public Page of(String table, Query query) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(sql -> page(work, sql, TableRef.find(sql, table), query));
    }
  }

  /**
   * Those of these rows that the table's last change added or gave other cells. A first import has
   * none.
   */
  public List<RowChange> latest(String table, List<Long> ids) {
    try (WorkArea work = store.openWorkArea()) {
      return work.snapshot(
          sql -> {
            TableRef target = TableRef.find(sql, table);
            Commits commits = new Commits(sql, target);
            return commits
                .findLastRun()
                .flatMap(commits::spanOf)
                .filter(span -> span.from() >= Math.max(1, commits.oldest()))
                .map(
                    span ->
                        Comparison.among(
                                work,
                                target.table(),
                                commits.at(span.from()),
                                commits.at(span.to()),
                                ids)
                            .rows(0, ids.size()))
                .orElse(List.of())
                .stream()
                .filter(
                    row ->
                        row.after() != null && (row.before() == null || !row.changed().isEmpty()))
                .toList();
          });
    }
  }

  private static Page page(WorkArea work, Sql sql, TableRef target, Query query) {
    Commits commits = new Commits(sql, target);
    Table now = target.table();
    long run =
        query.run() != null
            ? query.run()
            : SavedPlan.waiting(sql, now.id()).map(SavedPlan::run).orElseGet(commits::lastRun);
    Entry entry =
        entries(sql, target, "run_id = " + run).stream()
            .findFirst()
            .orElseThrow(
                () ->
                    new RowkeepException(
                            ErrorCode.NOT_FOUND,
                            "This table took no part in a run %d.".formatted(run),
                            "Choose one from the list of runs.")
                        .with(Remedy.to(Action.SHOW_RUNS))
                        .about(Subject.connection(target.connection().name())));
    if (entry.standing() == Standing.NOT_KEPT) {
      String note =
          entry.result().outcome() == Outcome.APPLIED
              ? commits.notKept().problem().message()
              : "Only the rows of the latest held sync and the latest preview are kept.";
      return new Page(entry, List.of(), 0, List.of(), note);
    }
    Optional<SavedPlan> plan = SavedPlan.find(sql, now.id(), run);
    Commits.Span span = commits.spanOf(run).orElse(new Commits.Span(now.version(), now.version()));
    Comparison comparison =
        plan.isPresent()
            ? Comparison.ofPlan(work, now, commits.at(plan.get().after().version()), plan.get())
            : Comparison.between(work, now, commits.at(span.from()), commits.at(span.to()));
    String note = shortfall(entry.result(), comparison.count(), plan.isPresent());
    if (query.change() != null) {
      comparison.keepOnly(query.change());
    }
    if (query.column() != null) {
      comparison.keepOnly(now.withColumns(comparison.columns()).column(query.column()));
    }
    return new Page(
        entry,
        comparison.columns().stream().map(Column::name).distinct().toList(),
        comparison.count(),
        comparison.rows((query.page() - 1) * query.pageSize(), query.pageSize()),
        note);
  }

  private static @Nullable String shortfall(StreamResult result, long listed, boolean planned) {
    long counted = Change.SHOWN.stream().mapToLong(result::count).sum();
    return planned && counted > Math.max(listed, SavedPlan.MOST_SHOWN)
        ? "Only the first %s rows of each kind are shown."
            .formatted(Words.number(SavedPlan.MOST_SHOWN))
        : null;
  }

  private static List<Entry> entries(Sql sql, TableRef target, String choice) {
    long id = target.table().id();
    long waiting = SavedPlan.waiting(sql, id).map(SavedPlan::run).orElse(0L);
    long oldest = new Commits(sql, target).oldest();
    return sql.list(
        "SELECT run_id, cause, started_at, record, version, run_id IN (SELECT run_id FROM rowkeep.plans WHERE table_id = %d) %s AND %s"
            .formatted(id, RESULTS.formatted(id), choice),
        row -> {
          StreamResult result = Json.read(row.getString(4), StreamResult.class);
          long version = row.getLong(5);
          Standing standing = Standing.SHOWN;
          if (row.getLong(1) == waiting) {
            standing = Standing.WAITING;
          } else if (version > Math.max(1, oldest)) {
            standing = Standing.UNDOABLE;
          } else if (version <= oldest
              && !row.getBoolean(6)
              && (version > 0 || Change.SHOWN.stream().anyMatch(c -> result.count(c) > 0))) {
            standing = Standing.NOT_KEPT;
          }
          return new Entry(
              row.getLong(1),
              Slugs.parse(Run.Cause.class, row.getString(2), "cause"),
              row.getObject(3, OffsetDateTime.class).toInstant(),
              standing,
              result);
        });
  }
}
