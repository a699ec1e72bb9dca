package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.engine.output.render.RenderQueue.Ending;
import dev.rowkeep.engine.output.render.RenderQueue.Taken;
import dev.rowkeep.engine.sync.usage.Meter;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works on one batch under its lease. One thread keeps the records, a step at a time, while others
 * make the renders.
 */
final class BatchRun implements Progress {
  private static final int INSTANT_ROWS_IN_HAND = 5000;
  private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long LONGEST_STEP_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int TRIES_TO_RECONNECT = 3;
  private static final Ending PUT_BACK = new Ending(RowState.QUEUED, "", "");

  /** Failures that are not the row's. */
  private static final Set<ErrorCode> PAUSING =
      Set.of(ErrorCode.RENDERER_UNAVAILABLE, ErrorCode.STORE);

  private final RenderServices shop;
  private final Template template;
  private final long batch;
  private final String owner;
  private final BooleanSupplier stopWanted;
  private final RenderQueue queue;
  private final boolean instant;
  private final int capacity;
  private final long nanosBetweenStarts;
  private final Queue<Map.Entry<Taken, Ending>> ended = new ConcurrentLinkedQueue<>();
  private final Map<Ending, List<Taken>> unrecorded = new HashMap<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable Problem pause;
  private volatile boolean abandoned;
  private long nextStart = System.nanoTime();
  private boolean moreQueued = true;
  private boolean interrupted;

  BatchRun(
      RenderServices shop,
      Template template,
      long batch,
      String owner,
      BooleanSupplier stopWanted) {
    this.shop = shop;
    this.template = template;
    this.batch = batch;
    this.owner = owner;
    this.stopWanted = stopWanted;
    this.queue = new RenderQueue(template, batch);
    this.instant = shop.renderers().is(template, Renderer.Trait.INSTANT);
    int perMinute = template.policy().perMinute();
    this.nanosBetweenStarts = perMinute == 0 ? 0 : TimeUnit.MINUTES.toNanos(1) / perMinute;
    this.capacity =
        instant && perMinute == 0 ? INSTANT_ROWS_IN_HAND : template.policy().concurrency();
  }

  /** Returns when the batch has ended or paused, the lease is lost, or a stop is wanted. */
  void run(Map<String, String> environment, Consumer<Batch> watcher) {
    ExecutorService hands =
        Executors.newFixedThreadPool(
            template.policy().concurrency(), task -> new Thread(task, "render"));
    try {
      change(sql -> ifOwner(sql, () -> queue.recover(sql)));
      shop.outputs().place().claim();
      Renderers.Opened opened = shop.renderers().open(template, environment);
      do {
        for (Taken render : step(watcher)) {
          unfinished.incrementAndGet();
          hands.execute(() -> finish(render, make(opened, render)));
        }
      } while (awaitWork());
    } catch (RuntimeException e) {
      interrupted |= Thread.interrupted();
      pause = interrupted || Sql.isDisconnection(e) ? null : Problems.of(e);
    } finally {
      abandoned = true;
      hands.shutdown();
      while (unfinished.get() > 0) {
        await(LOOK_NANOS);
      }
      change(
          sql -> {
            record(sql);
            ifOwner(sql, () -> release(sql));
          });
      shop.outputs().sweep();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
      throw Waits.interrupted();
    }
  }

  /** Saves what has ended, and takes what there is room for. */
  private List<Taken> step(Consumer<Batch> watcher) {
    if (pause == null && !isStopping()) {
      reconnecting(() -> Planning.refresh(shop, template, batch))
          .ifPresent(obstacle -> pause = obstacle);
    }
    int room = room();
    List<Taken> taken = new ArrayList<>();
    Function<Sql, Optional<Batch>> writes =
        sql -> {
          taken.clear();
          record(sql);
          Optional<Batch> now = BatchRecords.find(sql, batch);
          if (room > 0) {
            if (!abandoned
                && now.filter(b -> b.state() == Batch.State.RUNNING).isPresent()
                && shop.leases().mayStartWork(sql)) {
              taken.addAll(queue.take(sql, room, shop.clock().instant()));
            }
            moreQueued = taken.size() == room;
          }
          return now;
        };
    Optional<Batch> after = reconnecting(() -> shop.store().write(writes));
    unrecorded.clear();
    after.ifPresent(watcher);
    if (!taken.isEmpty()) {
      nextStart = System.nanoTime() + nanosBetweenStarts;
    }
    return taken;
  }

  private int room() {
    if (pause != null || isStopping() || System.nanoTime() - nextStart < 0) {
      return 0;
    }
    int free = capacity - unfinished.get();
    return nanosBetweenStarts > 0 ? Math.min(1, free) : free;
  }

  /** Waits until another step is worth taking, and says false if none ever will be. */
  private boolean awaitWork() {
    long latest = System.nanoTime() + LONGEST_STEP_NANOS;
    while (System.nanoTime() - latest < 0) {
      int busy = unfinished.get();
      if (busy == 0 && (!moreQueued || pause != null || isStopping())) {
        return false;
      }
      if (isRunningLow(busy) && ((moreQueued && room() > 0) || (!instant && !ended.isEmpty()))) {
        return true;
      }
      long untilStart = nextStart - System.nanoTime();
      await(untilStart > 0 ? Math.min(untilStart, LOOK_NANOS) : LOOK_NANOS);
    }
    return true;
  }

  private boolean isRunningLow(int busy) {
    return !instant || busy <= capacity / 2;
  }

  private void await(long nanos) {
    try {
      if (wakeUps.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
        wakeUps.drainPermits();
      }
    } catch (InterruptedException e) {
      // Passed on only once the records are written, which an interrupt would break.
      interrupted = true;
      abandoned = true;
    }
  }

  private Ending make(Renderers.Opened opened, Taken render) {
    if (pause != null || isStopping()) {
      return PUT_BACK;
    }
    try (RowJob job =
        new RowJob(template, render, shop.spool(), this, note -> save(render, note))) {
      Output output = opened.maker().make(job);
      shop.outputs().keep(template, render, output, !instant);
      return new Ending(RowState.DONE, "", output.extension());
    } catch (RuntimeException | Error e) {
      Problem problem = opened.redactor().redact(Problems.of(e));
      if (Sql.isDisconnection(e)) {
        abandoned = true;
      }
      if (isStopping()) {
        return PUT_BACK;
      }
      if (PAUSING.contains(problem.code())) {
        pause = problem;
        return PUT_BACK;
      }
      return new Ending(RowState.FAILED, problem.message() + " " + problem.fix(), "");
    }
  }

  private void finish(Taken render, Ending ending) {
    ended.add(Map.entry(render, ending));
    int busy = unfinished.decrementAndGet();
    if (!instant || busy == capacity / 2 || busy == 0) {
      wakeUps.release();
    }
  }

  /** Throws if the lease is lost, so that a former owner sends nothing more. */
  private void save(Taken render, String note) {
    change(sql -> ifOwner(sql, () -> queue.remember(sql, render.id(), note)));
    if (abandoned) {
      throw Waits.interrupted();
    }
  }

  /** The endings are kept until the transaction has committed, so that a failed one loses none. */
  private void record(Sql sql) {
    for (var each = ended.poll(); each != null; each = ended.poll()) {
      unrecorded.computeIfAbsent(each.getValue(), ending -> new ArrayList<>()).add(each.getKey());
    }
    ifOwner(sql, () -> unrecorded.forEach((ending, renders) -> record(sql, ending, renders)));
    unrecorded.forEach(
        (ending, renders) -> {
          if (ending.state() == RowState.DONE) {
            queue.discardUnrecorded(sql, renders, ending.extension());
          }
        });
  }

  private void record(Sql sql, Ending ending, List<Taken> renders) {
    long count = queue.end(sql, ending, renders, shop.clock().instant());
    if (ending.state() != RowState.QUEUED) {
      String counter = ending.state() == RowState.DONE ? "rendered" : "failed";
      BatchRecords.set(sql, batch, "%1$s = %1$s + %2$d".formatted(counter, count));
    }
    if (ending.state() == RowState.DONE) {
      Meter.RENDERS.add(sql, shop.clock().instant(), count);
    }
  }

  private void change(Consumer<Sql> writes) {
    reconnecting(
        () -> {
          shop.store().change(writes);
          return true;
        });
  }

  /** Losing a session is no reason to pause the batch, or to repeat the renders in flight. */
  private static <T> T reconnecting(Supplier<T> action) {
    for (int tries = 1; ; tries++) {
      try {
        return action.get();
      } catch (RowkeepException e) {
        if (tries == TRIES_TO_RECONNECT || !Sql.isDisconnection(e)) {
          throw e;
        }
      }
    }
  }

  private void release(Sql sql) {
    queue.recover(sql);
    Problem problem = pause;
    if (BatchRecords.find(sql, batch).orElseThrow().state() == Batch.State.CANCELLED) {
      queue.withdraw(sql, "state = 'queued'");
      BatchRecords.set(sql, batch, "ended_at = ?", shop.clock().instant());
    } else if (!queue.has(sql, RowState.QUEUED)) {
      BatchRecords.set(sql, batch, "state = 'done', ended_at = ?", shop.clock().instant());
    } else if (problem != null) {
      BatchRecords.pause(sql, batch, problem);
    }
    BatchRecords.set(sql, batch, "owner = NULL");
  }

  private void ifOwner(Sql sql, Runnable write) {
    if (shop.leases().isOwner(sql, batch, owner)) {
      write.run();
      return;
    }
    abandoned = true;
    if (BatchRecords.find(sql, batch).isEmpty()) {
      // The template was removed, and renders in flight may have written outputs since.
      Outputs.discardAll(sql, template.id());
    }
  }

  private boolean isStopping() {
    return abandoned || stopWanted.getAsBoolean();
  }

  @Override
  public void bytes(long done, long total) {
    checkCancelled();
  }

  @Override
  public void rows(long more) {
    if (isStopping()) {
      throw Waits.interrupted();
    }
  }
}
