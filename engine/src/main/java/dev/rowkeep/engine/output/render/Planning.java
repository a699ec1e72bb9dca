package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Checks a template's rows and puts them into its batch, all within one turn of the writers. */
final class Planning {
  private final RenderServices shop;
  private final WorkArea work;
  private final BoundTemplate bound;
  private final Check check;

  Planning(RenderServices shop, WorkArea work, String name, Selection selection) {
    this.shop = shop;
    this.work = work;
    Map.Entry<BoundTemplate, Check> found =
        work.snapshot(
            sql -> {
              BoundTemplate now = BoundTemplate.find(work, sql, name);
              now.requireNoObstacle();
              return Map.entry(
                  now,
                  new Check(
                          work,
                          now,
                          selection.condition(now),
                          selection.row() == null ? Long.MAX_VALUE : 1,
                          selection.standing())
                      .heeding(shop.renderers()));
            });
    bound = found.getKey();
    check = found.getValue();
  }

  Template template() {
    return bound.template();
  }

  Estimate estimate() {
    return check.estimate();
  }

  /** Leaves each row Ready or Invalid. */
  void saveVerdicts() {
    work.commit(check::save);
  }

  /** Leaves a batch that waits for approval, with nothing queued. */
  Batch awaitApproval() {
    work.commit(
        sql -> {
          check.save(sql);
          dropWaiting(sql);
          BatchRecords.add(
              sql, template(), Batch.State.WAITING, estimate().toMake(), shop.clock().instant());
        });
    return lastBatch();
  }

  /** For when there is nothing to render. */
  void dismiss() {
    work.commit(
        sql -> {
          check.save(sql);
          dropWaiting(sql);
        });
  }

  /** Adds the rows to the batch that has not ended, which resumes, or else to a new one. */
  Batch queue(@Nullable String owner) {
    work.commit(
        sql -> {
          dropWaiting(sql);
          Instant now = shop.clock().instant();
          Optional<Batch> unended = BatchRecords.unended(sql, template());
          if (unended.filter(batch -> batch.state() == Batch.State.CANCELLED).isPresent()) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "The cancelled batch still has renders in flight.",
                "Try again when they have finished.");
          }
          long id =
              unended
                  .map(Batch::id)
                  .orElseGet(() -> BatchRecords.add(sql, template(), Batch.State.RUNNING, 0, now));
          check.queue(sql, id);
          Estimate added = estimate();
          BatchRecords.set(
              sql,
              id,
              "state = 'running', problem = NULL, total = total + ?, reused = reused + ?, blocked = ?, table_version = ?",
              added.toMake(),
              added.reused(),
              added.invalid(),
              unended.isPresent() ? 0 : bound.table().version());
          if (unended.isEmpty() && added.toMake() == 0) {
            BatchRecords.set(sql, id, "state = 'done', ended_at = ?", now);
          } else if (owner != null) {
            shop.leases().take(sql, id, owner);
          }
        });
    return lastBatch();
  }

  /**
   * After a sync or an edit, gives queued rows their new values and drops those no longer chosen,
   * so that nothing out of date is paid for. Says why the batch must pause, if it must.
   */
  static Optional<Problem> refresh(RenderServices shop, Template template, long batch) {
    if (shop.store().read(sql -> isUpToDate(sql, template, batch))) {
      return Optional.empty();
    }
    return shop.inTurn(
        work -> {
          if (work.snapshot(sql -> isUpToDate(sql, template, batch))) {
            return Optional.empty();
          }
          BoundTemplate bound =
              work.snapshot(sql -> BoundTemplate.find(work, sql, template.name()));
          if (bound.obstacle().isEmpty()) {
            requeue(shop, work, bound, batch);
          }
          return bound.obstacle();
        });
  }

  private static void requeue(RenderServices shop, WorkArea work, BoundTemplate bound, long batch) {
    // A render with a note may have been paid for, so it is seen through as it is.
    String outdated =
        """
        state = 'queued' AND note = '' AND NOT EXISTS (
          SELECT 1 FROM %s stored %s WHERE stored._rk_id = renders.row_id AND %s AND %s)"""
            .formatted(bound.table().raw(), bound.innerJoin(), bound.chosen(), bound.same());
    String withdrawn =
        "%s AND seen.batch_id = %d AND seen.state = 'ready'".formatted(bound.chosen(), batch);
    AtomicLong count = new AtomicLong();
    work.commit(
        sql -> {
          count.set(new RenderQueue(bound.template(), batch).withdraw(sql, outdated));
          BatchRecords.set(sql, batch, "total = total - ?", count.get());
        });
    Check check =
        work.snapshot(
            sql ->
                new Check(work, bound, withdrawn, count.get(), Selection.DUE.standing())
                    .heeding(shop.renderers()));
    work.commit(
        sql -> {
          check.queue(sql, batch);
          BatchRecords.set(
              sql,
              batch,
              "total = total + ?, reused = reused + ?, blocked = blocked + ?, table_version = ?",
              check.estimate().toMake(),
              check.estimate().reused(),
              check.estimate().invalid(),
              bound.table().version());
        });
  }

  private static boolean isUpToDate(Sql sql, Template template, long batch) {
    return sql.first(
            "SELECT table_version, record FROM rowkeep.batches, rowkeep.tables WHERE batches.id = %d AND state = 'running' AND tables.id = %d"
                .formatted(batch, template.tableId()),
            row -> row.getLong(1) == Json.read(row.getString(2), Table.class).version())
        .orElse(true);
  }

  private Batch lastBatch() {
    return work.snapshot(sql -> BatchRecords.last(sql, template())).orElseThrow();
  }

  private void dropWaiting(Sql sql) {
    sql.run(
        "DELETE FROM rowkeep.batches WHERE template_id = ? AND state = 'waiting'", template().id());
  }
}
