package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/**
 * Reads one table's log of commits. The newest commit whose before-images have expired stays in it,
 * without its record, to mark where the kept history begins.
 */
final class Commits {
  private final Sql sql;
  private final TableRef target;

  /** The versions before a run's first commit and after its last. */
  record Span(long from, long to) {}

  Commits(Sql sql, TableRef target) {
    this.sql = sql;
    this.target = target;
  }

  /** The oldest version that can still be read; 0 is the table before it had any. */
  long oldest() {
    return sql.number(
        "SELECT (SELECT CASE WHEN record_before IS NULL THEN version END FROM rowkeep.table_history WHERE table_id = ? ORDER BY version LIMIT 1)",
        id());
  }

  Table at(long version) {
    if (version == target.table().version()) {
      return target.table();
    }
    return sql.first(
            "SELECT record_before FROM rowkeep.table_history WHERE table_id = ? AND version = ? AND record_before IS NOT NULL",
            row -> Json.read(row.getString(1), Table.class),
            id(),
            version + 1)
        .orElseThrow(this::notKept);
  }

  /** Whether a commit since that version was no run's, as an erasure is not. */
  boolean changedByHandSince(long version) {
    return !list("run_id IS NULL AND version > " + version, "LIMIT 1").isEmpty();
  }

  Optional<Commit> making(long version) {
    return list("version = " + version, "").stream().findFirst();
  }

  /** Empty if the run wrote nothing to the table, or its commits have expired. */
  Optional<Span> spanOf(long run) {
    List<Commit> own = list("run_id = " + run, "");
    return own.isEmpty()
        ? Optional.empty()
        : Optional.of(new Span(own.get(0).version() - 1, own.get(own.size() - 1).version()));
  }

  /** The last run that made a difference which a user could see. */
  long lastRun() {
    return findLastRun().orElseThrow(this::notKept);
  }

  Optional<Long> findLastRun() {
    return sql.first(
        """
            SELECT run_id FROM rowkeep.table_history WHERE table_id = %1$d AND run_id IS NOT NULL AND run_id NOT IN (
              SELECT run_id FROM rowkeep.stream_results WHERE stream_id = %1$d AND outcome = 'unchanged')
            ORDER BY version DESC LIMIT 1"""
            .formatted(id()),
        row -> row.getLong(1));
  }

  Run run(long id) {
    return RunRecords.find(sql, id)
        .filter(run -> run.connection().equals(target.connection().name()))
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "%s has no run %d.".formatted(Words.quote(target.connection().name()), id),
                        "Choose one from the list of its runs.")
                    .with(Remedy.to(Action.SHOW_RUNS))
                    .about(Subject.connection(target.connection().name())));
  }

  /** The versions around any of the connection's runs, even one that left this table alone. */
  Span around(long id) {
    Run run = run(id);
    return spanOf(id).orElseGet(() -> standingAt(run));
  }

  RowkeepException notKept() {
    int days = HistoryRules.of(sql, id()).keepDays();
    boolean isContinuous = target.connection().schedule().equals(Schedule.CONTINUOUS.text());
    return new RowkeepException(
            ErrorCode.NOT_KEPT,
            "The table's history no longer goes back that far: it is kept for %s%s."
                .formatted(
                    Words.count(days, "day"),
                    isContinuous
                        ? ", and for at most %s commits while it syncs continuously"
                            .formatted(Words.number(Retention.MOST_CONTINUOUS_COMMITS))
                        : ""),
            "Choose a later run. The table can keep more history from now on.")
        .with(Remedy.to(Action.KEEP_HISTORY).and("keep-days", String.valueOf(days + 90)))
        .about(target.subject());
  }

  private Span standingAt(Run run) {
    long next =
        sql.number(
            "SELECT min(version) FROM rowkeep.table_history WHERE table_id = ? AND (committed_at > ? OR (committed_at = ? AND run_id > ?))",
            id(),
            run.startedAt(),
            run.startedAt(),
            run.run());
    long version = next == 0 ? target.table().version() : next - 1;
    return new Span(version, version);
  }

  private List<Commit> list(String condition, String limit) {
    return sql.list(
        "SELECT version, run_id, committed_at FROM rowkeep.table_history WHERE table_id = %d AND %s ORDER BY version %s"
            .formatted(id(), condition, limit),
        row ->
            new Commit(
                row.getLong(1),
                row.getObject(2, Long.class),
                row.getObject(3, OffsetDateTime.class).toInstant()));
  }

  private long id() {
    return target.table().id();
  }
}
