package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Moves one batch's renders from state to state, and their rows' states with them. */
final class RenderQueue {
  private final long template;
  private final long batch;
  private long lastTaken;

  /** A render that has been taken from the queue. */
  record Taken(long id, long row, long firstId, int owners, String variables, String note) {}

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
    String update = "UPDATE rowkeep.%s SET state = 'queued'%s WHERE %s AND state = 'rendering'";
    sql.run(update.formatted("renders", ", owners = owners + 1", ours()));
    sql.run(update.formatted("row_states", "", ours()));
  }

  List<Taken> take(Sql sql, int most, Instant now) {
    List<Taken> taken =
        sql.list(
            "SELECT id, row_id, first_id, owners, variables, note FROM rowkeep.renders WHERE %s AND id > %d AND state = 'queued' ORDER BY id LIMIT %d"
                .formatted(ours(), lastTaken, most),
            row ->
                new Taken(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getInt(4),
                    row.getString(5),
                    row.getString(6)));
    if (!taken.isEmpty()) {
      List<Long> ids = ids(taken);
      lastTaken = ids.get(ids.size() - 1);
      update(sql, ids, RowState.QUEUED, "state = 'rendering'", ", started_at = " + time(now), "");
    }
    return taken;
  }

  /** Says how many were in flight, so that saying the same twice counts once. */
  long end(Sql sql, Ending ending, List<Taken> renders, Instant now) {
    return update(
        sql,
        ids(renders),
        RowState.RENDERING,
        "state = %s, reason = %s"
            .formatted(ending.state().sql(), Sql.text(ending.reason().replace('\0', '\uFFFD'))),
        ending.state() == RowState.QUEUED
            ? ""
            : ", extension = %s, ended_at = %s".formatted(Sql.text(ending.extension()), time(now)),
        ending.state() == RowState.DONE ? ", made_id = render_id" : "");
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

  /**
   * Gives up what these renders, or their earlier owners, wrote and no record names: a row may be
   * purged, or a batch taken over, while a render is in flight.
   */
  void discardUnrecorded(Sql sql, List<Taken> renders, String extension) {
    String theirs = ours() + " AND " + among("id", ids(renders));
    if (sql.number(
            "SELECT count(*) FROM rowkeep.renders WHERE state = 'done' AND owners = 1 AND "
                + theirs)
        == renders.size()) {
      return;
    }
    Set<String> written = new HashSet<>();
    for (Taken render : renders) {
      for (int owners = 1; owners <= render.owners(); owners++) {
        written.add(Outputs.name(template, render.id(), owners, extension));
      }
    }
    Outputs.namesWhere(sql, theirs).forEach(kept -> written.remove(kept.getValue()));
    Outputs.discard(sql, List.copyOf(written));
  }

  private long update(
      Sql sql, List<Long> ids, RowState from, String both, String ofRender, String ofRow) {
    String update = "UPDATE rowkeep.%s SET %s WHERE %s AND %s";
    sql.run(update.formatted("row_states", both + ofRow, ours(), among("render_id", ids)));
    return sql.run(
        update.formatted(
            "renders", both + ofRender, ours(), among("id", ids) + " AND state = " + from.sql()));
  }

  private static List<Long> ids(List<Taken> renders) {
    return renders.stream().map(Taken::id).toList();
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
