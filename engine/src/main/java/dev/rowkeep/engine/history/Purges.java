package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Removes rows for good: from the table, from its history and from what was made of them. */
public final class Purges {
  private final Store store;
  private final Clock clock;
  private final List<Attachment> attachments;

  /** {@code versions} counts the earlier versions of those rows that were in the history. */
  public record Purge(long rows, long versions) {
    public String phrase() {
      return Words.count(rows, "row") + " and " + Words.count(versions, "earlier version");
    }
  }

  public Purges(Store store, Clock clock, List<Attachment> attachments) {
    this.store = store;
    this.clock = clock;
    this.attachments = attachments;
  }

  /** What {@link #purge} would remove. */
  public Purge preview(String table, List<Long> ids) {
    return store.read(sql -> count(sql, TableRef.find(sql, table).table(), ids));
  }

  /**
   * @param ids orphans, or deleted rows that are left in the history; none means every orphan
   */
  public Purge purge(String table, List<Long> ids) {
    return LockedTable.on(
        store,
        table,
        target -> {
          Purge purge = store.read(sql -> count(sql, target.table(), ids));
          if (purge.rows() > 0) {
            try (WorkArea work = store.openWorkArea()) {
              remove(work, target.table(), chosen(target.table(), ids));
            }
            attachments.forEach(Attachment::purged);
          }
          return purge;
        });
  }

  private void remove(WorkArea work, Table before, String chosen) {
    List<Slot> id = List.of(Loading.ID);
    work.sql().run("CREATE TEMP TABLE purged AS FROM " + work.borrow(chosen, id));
    Table.Tally was = before.tally();
    // Only its id stays, so that followers of the change feed learn that it is gone.
    String tombstones =
        BeforeImages.withoutCells(before, "SELECT 'purged', _rk_id, 0, TRUE, NULL FROM purged");
    work.commit(
        sql -> {
          String ids = "SELECT _rk_id FROM %s ids".formatted(work.lend("FROM purged", id));
          long orphans =
              sql.number(
                  "SELECT count(*) FROM %s WHERE _rk_id IN (%s)".formatted(before.raw(), ids));
          Table after =
              before
                  .withRows(
                      before.identity(),
                      new Table.Tally(
                          was.live(),
                          was.orphaned() - orphans,
                          was.nextRowId(),
                          was.lastPosition()))
                  .withoutLastRead()
                  .nextVersion();
          sql.run(
              "DELETE FROM rowkeep.row_history WHERE table_id = %d AND _rk_id IN (%s)"
                  .formatted(before.id(), ids));
          sql.run(
              "DELETE FROM rowkeep.plan_rows WHERE table_id = %d AND change <> 'new' AND _rk_id IN (%s)"
                  .formatted(before.id(), ids));
          forgetQuotedCells(sql, before);
          attachments.forEach(attachment -> attachment.purge(sql, before, ids));
          new TableWriter(work, sql)
              .write(
                  before,
                  after,
                  new RowWrites(null, null, "FROM purged", List.of(), tombstones),
                  new Stamp(clock.instant(), null));
        });
  }

  private static Purge count(Sql sql, Table table, List<Long> ids) {
    if (!ids.isEmpty()
        && sql.number(
                "SELECT count(*) FROM %s WHERE NOT _rk_orphaned AND %s"
                    .formatted(table.raw(), among(ids)))
            > 0) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A live row cannot be purged: the next sync would bring it back.",
          "Delete it at the source and sync, then purge it.");
    }
    String chosen = chosen(table, ids);
    return new Purge(
        sql.number("SELECT count(*) FROM (%s) chosen".formatted(chosen)),
        sql.number(
            "SELECT count(*) FROM rowkeep.row_history WHERE table_id = %d AND cells IS NOT NULL AND _rk_id IN (%s)"
                .formatted(table.id(), chosen)));
  }

  private static String chosen(Table table, List<Long> ids) {
    String orphans = "SELECT _rk_id FROM %s WHERE _rk_orphaned".formatted(table.raw());
    return ids.isEmpty()
        ? orphans
        : "%s AND %s UNION SELECT _rk_id FROM rowkeep.row_history WHERE table_id = %d AND change = 'deleted' AND %2$s"
            .formatted(orphans, among(ids), table.id());
  }

  private static String among(List<Long> ids) {
    return "_rk_id IN (%s)".formatted(ids.stream().map(String::valueOf).collect(joining(", ")));
  }

  /** The results of held and previewed runs quote a few cells, and do not say whose. */
  private static void forgetQuotedCells(Sql sql, Table table) {
    Map<Long, ObjectNode> results = new HashMap<>();
    sql.each(
        "SELECT run_id, record FROM rowkeep.stream_results WHERE stream_id = ? AND record LIKE '%\"changes\":[{%'",
        row -> results.put(row.getLong(1), Json.read(row.getString(2), ObjectNode.class)),
        table.id());
    results.forEach(
        (run, result) -> {
          result.putArray("changes");
          sql.run(
              "UPDATE rowkeep.stream_results SET record = ? WHERE run_id = ? AND stream_id = ?",
              Json.write(result),
              run,
              table.id());
        });
  }
}
