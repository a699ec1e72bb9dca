package dev.rowkeep.engine.render;

import dev.rowkeep.engine.sql.Sql;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Moves one batch's renders from state to state, and their rows' states with them. */
final class RenderQueue {
  private final long template;
  private final long batch;
  private long lastTaken;

  /** A render that has been taken from the queue. */
  record Taken(long id, long row, long firstId, String variables, String note) {}

  /** How a render ended: done, failed, or queued again. */
  record Ending(RowState state, String reason, String extension) {}

  RenderQueue(Template template, long batch) {
    this.template = template.id();
    this.batch = batch;
  }

  boolean has(Sql sql, RowState state) {
    return sql.first(
            "SELECT 1 FROM rowkeep.renders WHERE %s AND state = %s LIMIT 1"
                .formatted(ours(), state.sql()),
            row -> true)
        .isPresent();
  }

  /** Puts back what an owner left in flight. */
  void recover(Sql sql) {
    for (String table : List.of("renders", "row_states")) {
      sql.run(
          "UPDATE rowkeep.%s SET state = 'queued' WHERE %s AND state = 'rendering'"
              .formatted(table, ours()));
    }
  }

  List<Taken> take(Sql sql, int most, Instant now) {
    List<Taken> taken =
        sql.list(
            "SELECT id, row_id, first_id, variables, note FROM rowkeep.renders WHERE %s AND id > %d AND state = 'queued' ORDER BY id LIMIT %d"
                .formatted(ours(), lastTaken, most),
            row ->
                new Taken(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getString(4),
                    row.getString(5)));
    if (!taken.isEmpty()) {
      List<Long> ids = taken.stream().map(Taken::id).toList();
      lastTaken = ids.get(ids.size() - 1);
      update(sql, ids, "state = 'rendering'", ", started_at = " + time(now), "");
    }
    return taken;
  }

  void end(Sql sql, Ending ending, List<Long> ids, Instant now) {
    update(
        sql,
        ids,
        "state = %s, reason = %s"
            .formatted(ending.state().sql(), Sql.text(ending.reason().replace('\0', '\uFFFD'))),
        ending.state() == RowState.QUEUED
            ? ""
            : ", extension = %s, ended_at = %s".formatted(Sql.text(ending.extension()), time(now)),
        ending.state() == RowState.DONE ? ", made_id = render_id" : "");
    if (ending.state() == RowState.DONE) {
      discardOutputsOfPurged(sql, ids, ending.extension());
    }
  }

  void remember(Sql sql, long id, String note) {
    sql.run("UPDATE rowkeep.renders SET note = ? WHERE %s AND id = ?".formatted(ours()), note, id);
  }

  /** Takes renders out of the batch, and says how many. Those ever attempted stay on record. */
  long withdraw(Sql sql, String condition) {
    long count =
        sql.run(
            "UPDATE rowkeep.renders SET state = 'cancelled' WHERE %s AND %s"
                .formatted(ours(), condition));
    if (count > 0) {
      String cancelled = "FROM rowkeep.renders WHERE %s AND state = 'cancelled'".formatted(ours());
      sql.run(
          "UPDATE rowkeep.row_states SET state = 'ready' WHERE %s AND state = 'queued' AND render_id IN (SELECT id %s)"
              .formatted(ours(), cancelled));
      sql.run("DELETE %s AND started_at IS NULL AND first_id = id".formatted(cancelled));
    }
    return count;
  }

  /** A row may be purged while its render is in flight. */
  private void discardOutputsOfPurged(Sql sql, List<Long> ids, String extension) {
    String from = "FROM rowkeep.renders WHERE %s AND %s".formatted(ours(), among("id", ids));
    if (sql.number("SELECT count(*) " + from) < ids.size()) {
      Set<Long> kept = Set.copyOf(sql.list("SELECT id " + from, row -> row.getLong(1)));
      Outputs.discard(
          sql,
          ids.stream()
              .filter(id -> !kept.contains(id))
              .map(id -> Outputs.name(template, id, extension))
              .toList());
    }
  }

  private void update(Sql sql, List<Long> ids, String both, String ofRender, String ofRow) {
    String update = "UPDATE rowkeep.%s SET %s WHERE %s AND %s";
    sql.run(update.formatted("renders", both + ofRender, ours(), among("id", ids)));
    sql.run(update.formatted("row_states", both + ofRow, ours(), among("render_id", ids)));
  }

  /** Renders end nearly in order, so thousands of ids make a few ranges. */
  private static String among(String column, List<Long> ids) {
    long[] sorted = ids.stream().mapToLong(Long::longValue).sorted().toArray();
    StringJoiner ranges = new StringJoiner(" OR ", "(", ")");
    StringJoiner lone = new StringJoiner(", ", column + " IN (", ")").setEmptyValue("FALSE");
    int start = 0;
    for (int end = 0; end < sorted.length; end++) {
      if (end + 1 == sorted.length || sorted[end + 1] != sorted[end] + 1) {
        if (end - start < 20) {
          Arrays.stream(sorted, start, end + 1).forEach(id -> lone.add(Long.toString(id)));
        } else {
          ranges.add("%s BETWEEN %d AND %d".formatted(column, sorted[start], sorted[end]));
        }
        start = end + 1;
      }
    }
    return "%s BETWEEN %d AND %d AND %s"
        .formatted(column, sorted[0], sorted[sorted.length - 1], ranges.add(lone.toString()));
  }

  private static String time(Instant time) {
    return "CAST(%s AS TIMESTAMPTZ)".formatted(Sql.text(time));
  }

  private String ours() {
    return "template_id = %d AND batch_id = %d".formatted(template, batch);
  }
}
