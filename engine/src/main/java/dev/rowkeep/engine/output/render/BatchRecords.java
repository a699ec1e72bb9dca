package dev.rowkeep.engine.output.render;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Erased;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Slugs;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads and writes batches. Every write happens in the writers' turn. */
final class BatchRecords {
  private BatchRecords() {}

  static Optional<Batch> find(Sql sql, long id) {
    return where(sql, "batches.id = " + id, 1).stream().findFirst();
  }

  static Optional<Batch> unended(Sql sql, Template template) {
    return last(sql, template).filter(batch -> batch.endedAt() == null);
  }

  static Optional<Batch> last(Sql sql, Template template) {
    return where(sql, "template_id = " + template.id(), 1).stream().findFirst();
  }

  /** If not, no earlier output can be reused, whatever the rows hold. */
  static boolean hasRenderedDesign(Sql sql, Template template) {
    return sql.number(
            "SELECT count(*) FROM rowkeep.batches WHERE template_id = ? AND design = ? AND rendered > 0",
            template.id(),
            template.design())
        > 0;
  }

  /** Leaves out batches above the cap, which a person has approved. */
  static long rendersSince(Sql sql, Template template, Instant since) {
    return sql.number(
        "SELECT sum(rendered + failed) FROM rowkeep.batches WHERE template_id = ? AND started_at > ? AND total <= ?",
        template.id(),
        since,
        template.policy().cap());
  }

  /** The newest first. */
  static List<Batch> where(Sql sql, String condition, int limit) {
    return sql.list(
        """
        SELECT batches.id, name, state, total, rendered, reused, failed, blocked, problem, started_at, ended_at
        FROM rowkeep.batches JOIN rowkeep.templates ON templates.id = template_id
        WHERE %s ORDER BY batches.id DESC LIMIT %d"""
            .formatted(condition, limit),
        row ->
            new Batch(
                row.getLong(1),
                row.getString(2),
                Slugs.parse(Batch.State.class, row.getString(3), "state"),
                row.getLong(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getString(9) == null ? null : Json.read(row.getString(9), Problem.class),
                requireNonNull(time(row, 10)),
                time(row, 11)));
  }

  static @Nullable Instant time(ResultSet row, int column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  static long add(Sql sql, Template template, Batch.State state, long total, Instant now) {
    long id = ConnectionRecords.nextId(sql);
    sql.run(
        "INSERT INTO rowkeep.batches (id, template_id, design, state, total, started_at) VALUES (?, ?, ?, ?, ?, ?)",
        id,
        template.id(),
        template.design(),
        Slugs.of(state),
        total,
        now);
    return id;
  }

  /** Runs an UPDATE of one batch, given its SET clause. */
  static void set(Sql sql, long id, String assignments, Object... values) {
    sql.run("UPDATE rowkeep.batches SET %s WHERE id = %d".formatted(assignments, id), values);
  }

  static void pause(Sql sql, long id, Problem problem) {
    sql.run(
        "UPDATE rowkeep.batches SET state = 'paused', problem = ? WHERE id = ? AND state = 'running'",
        Json.write(problem),
        id);
  }

  /** Has a running batch compare its queued rows with the template again. */
  static void reconsider(Sql sql, Template template) {
    unended(sql, template).ifPresent(batch -> set(sql, batch.id(), "table_version = 0"));
  }

  /** Empties the queue. Renders in flight finish, and their owner then ends the batch. */
  static void cancel(Sql sql, Template template, Instant now) {
    unended(sql, template)
        .ifPresent(
            batch -> {
              RenderQueue queue = new RenderQueue(template, batch.id());
              queue.withdraw(sql, "state = 'queued'");
              set(sql, batch.id(), "state = 'cancelled', problem = NULL");
              if (!queue.has(sql, RowState.RENDERING)) {
                set(sql, batch.id(), "ended_at = ?", now);
              }
            });
  }

  /** A service's refusal may repeat what it was sent. */
  static void forgetQuotes(Sql sql, long tableId) {
    Map<Long, Problem> problems = new HashMap<>();
    sql.each(
        "SELECT id, problem FROM rowkeep.batches WHERE problem IS NOT NULL AND template_id IN (SELECT id FROM rowkeep.templates WHERE table_id = ?)",
        row -> problems.put(row.getLong(1), Json.read(row.getString(2), Problem.class)),
        tableId);
    problems.forEach(
        (id, problem) ->
            sql.run(
                "UPDATE rowkeep.batches SET problem = ? WHERE id = ?",
                Json.write(Erased.problem(problem)),
                id));
  }
}
