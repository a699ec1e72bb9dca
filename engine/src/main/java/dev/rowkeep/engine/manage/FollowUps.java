package dev.rowkeep.engine.manage;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.history.Retention;
import dev.rowkeep.engine.manage.derived.InputFollower;
import dev.rowkeep.engine.output.render.Batch;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.schedule.alert.Outbox;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunListener;
import dev.rowkeep.spi.Problem;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What follows any run, be it a sync, an undo or a repair: the syncs of the tables made from its
 * own, its alerts, its automatic renders, and the expiry of detached tables' history. A server does
 * these in the background, and any other process does them here before it ends.
 */
public final class FollowUps implements RunListener {
  private final Scheduler scheduler;
  private final Supplier<Outbox> outbox;
  private final Supplier<Rendering> rendering;
  private final Retention retention;
  private final InputFollower inputs;
  private final AtomicBoolean owed = new AtomicBoolean();

  public FollowUps(
      Scheduler scheduler,
      Supplier<Outbox> outbox,
      Supplier<Rendering> rendering,
      Retention retention,
      InputFollower inputs) {
    this.inputs = inputs;
    this.retention = retention;
    this.scheduler = scheduler;
    this.outbox = outbox;
    this.rendering = rendering;
  }

  @Override
  public void ending(Sql sql, Connection connection, Run run) {
    owed.set(true);
  }

  /** Takes on what other processes left undone, even if no run ends in this one. */
  public void includeLeftovers() {
    owed.set(true);
  }

  /**
   * Comes first, since its runs have follow-ups too.
   *
   * @param wasChanged whether anything has been committed, which need not be by a run
   */
  public void syncMadeTables(boolean wasChanged, Consumer<Run> synced) {
    if (wasChanged || (owed.get() && !scheduler.isStarted())) {
      inputs.catchUp(synced);
    }
  }

  /** Does nothing, and leaves the store alone, unless a run has ended since the last call. */
  public void carryOut(
      Map<String, String> environment, Consumer<Problem> undelivered, Consumer<Batch> rendered) {
    if (owed.getAndSet(false) && !scheduler.isStarted()) {
      outbox.get().deliver().forEach(undelivered);
      rendering.get().batches().renderAfterSyncs(environment).forEach(rendered);
      retention.expireDetached();
    }
  }
}
