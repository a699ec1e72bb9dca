package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Renderer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Starts, runs and cancels batches. Their queues are in the store, so they outlast a process. */
public final class Batches {
  /** Approves however many renders there are. */
  public static final long ANY_NUMBER = Long.MAX_VALUE;

  private static final Duration FOLLOWING_WAIT = Duration.ofMillis(200);

  private final RenderServices shop;
  private final Templates templates;

  Batches(RenderServices shop, Templates templates) {
    this.shop = shop;
    this.templates = templates;
  }

  /** Marks the rows Ready or Invalid, and says what a batch of them would do. */
  public Estimate check(String name, Selection selection) {
    return planning(
        name,
        selection,
        planning -> {
          planning.saveVerdicts();
          return planning.estimate();
        });
  }

  /**
   * Queues the rows for a server to render, and resumes a paused batch.
   *
   * @param approved the most billed renders that the user has agreed to
   */
  public Batch start(String name, Selection selection, long approved) {
    return queue(name, selection, approved, null);
  }

  /** Like {@link #start}, but renders on this thread until the batch ends or pauses. */
  public Batch render(
      String name,
      Selection selection,
      long approved,
      Map<String, String> environment,
      Consumer<Batch> watcher) {
    Optional<Batch> cancelled =
        shop.store()
            .read(sql -> BatchRecords.unended(sql, TemplateRecords.get(sql, name)))
            .filter(batch -> batch.state() == Batch.State.CANCELLED);
    return shop.leases()
        .asNewOwner(
            owner -> {
              cancelled.ifPresent(batch -> seeThrough(batch, owner, environment, ignored -> {}));
              return seeThrough(
                  queue(name, selection, approved, owner), owner, environment, watcher);
            });
  }

  /** Renders, on this thread, what syncs have left for the templates that render by themselves. */
  public List<Batch> renderAfterSyncs(Map<String, String> environment) {
    return shop.leases()
        .asNewOwner(
            owner ->
                awaitingSyncedRows().stream()
                    .flatMap(template -> startAfterSync(template, owner).stream())
                    .map(batch -> seeThrough(batch, owner, environment, ignored -> {}))
                    .toList());
  }

  /** Queued rows become Ready again, and renders in flight finish. */
  public Batch cancel(String name) {
    return shop.store()
        .write(
            sql -> {
              Template template = TemplateRecords.get(sql, name);
              if (BatchRecords.unended(sql, template).isEmpty()) {
                throw new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "%s has no batch to cancel.".formatted(Words.quote(name)),
                        "It may have finished.")
                    .with(Remedy.onTemplate(Action.SHOW_RENDERS, name));
              }
              BatchRecords.cancel(sql, template, shop.clock().instant());
              return BatchRecords.last(sql, template).orElseThrow();
            });
  }

  /** The newest first. */
  public List<Batch> list(String name, int limit) {
    return shop.store()
        .read(
            sql ->
                BatchRecords.where(
                    sql, "template_id = " + TemplateRecords.get(sql, name).id(), limit));
  }

  /** The newest batch of each connection that has one, by the connection's name. */
  public Map<String, Batch> lastByConnection() {
    return shop.store()
        .read(
            sql -> {
              Map<Long, String> connections = new HashMap<>();
              sql.each(
                  """
                  SELECT max(batches.id), connections.name FROM rowkeep.batches
                  JOIN rowkeep.templates ON templates.id = template_id
                  JOIN rowkeep.streams ON streams.id = table_id
                  JOIN rowkeep.connections ON connections.id = connection_id GROUP BY 2""",
                  row -> connections.put(row.getLong(1), row.getString(2)));
              Map<String, Batch> last = new HashMap<>();
              connections.forEach(
                  (id, name) -> BatchRecords.find(sql, id).ifPresent(b -> last.put(name, b)));
              return last;
            });
  }

  /** The templates whose table was synced, and which have no batch in the way. */
  List<Template> awaitingSyncedRows() {
    return shop.store()
        .read(
            sql ->
                TemplateRecords.where(
                    sql,
                    "after_sync AND id NOT IN (SELECT template_id FROM rowkeep.batches WHERE ended_at IS NULL AND state <> 'waiting')"));
  }

  /** The mark that a sync left goes last, so that a crash in between loses no render. */
  Optional<Batch> startAfterSync(Template template, @Nullable String owner) {
    String marked = " WHERE after_sync AND id = " + template.id();
    shop.outputs().expire(templates.follow(template.name()));
    return shop.inTurn(
        work -> {
          if (work.snapshot(sql -> sql.number("SELECT count(*) FROM rowkeep.templates" + marked))
              == 0) {
            return Optional.empty();
          }
          try {
            return withinCap(new Planning(shop, work, template.name(), Selection.DUE), owner);
          } catch (RowkeepException e) {
            // The sync has warned of it.
            if (e.problem().code() == ErrorCode.TEMPLATE_BLOCKED) {
              return Optional.empty();
            }
            throw e;
          } finally {
            work.commit(sql -> sql.run("UPDATE rowkeep.templates SET after_sync = FALSE" + marked));
          }
        });
  }

  /** Works on a batch unless someone else does, and says whether it did. */
  boolean work(
      Batch batch,
      String owner,
      Map<String, String> environment,
      Consumer<Batch> watcher,
      BooleanSupplier stopWanted) {
    Optional<Template> leased =
        shop.store()
            .write(
                sql ->
                    TemplateRecords.find(sql, batch.template())
                        .filter(found -> shop.leases().take(sql, batch.id(), owner)));
    leased.ifPresent(
        template ->
            new BatchRun(shop, template, batch.id(), owner, stopWanted).run(environment, watcher));
    return leased.isPresent();
  }

  private Optional<Batch> withinCap(Planning planning, @Nullable String owner) {
    Estimate estimate = planning.estimate();
    if (estimate.toMake() + estimate.reused() == 0) {
      planning.dismiss();
      return Optional.empty();
    }
    return Optional.of(
        estimate.toMake() > allowance(planning.template())
            ? planning.awaitApproval()
            : planning.queue(owner));
  }

  /** What is left of the cap. Continuous syncs would each stay under it, so there it is hourly. */
  private long allowance(Template template) {
    int cap = template.policy().cap();
    Instant hourAgo = shop.clock().instant().minus(Duration.ofHours(1));
    return Math.max(
        0,
        cap
            - shop.store()
                .read(
                    sql ->
                        isContinuous(sql, template)
                            ? BatchRecords.rendersSince(sql, template, hourAgo)
                            : 0));
  }

  private static boolean isContinuous(Sql sql, Template template) {
    return ConnectionRecords.find(
            sql,
            sql.number(
                "SELECT connection_id FROM rowkeep.streams JOIN rowkeep.templates ON table_id = streams.id WHERE templates.id = ?",
                template.id()))
        .filter(connection -> connection.schedule().equals(Schedule.CONTINUOUS.text()))
        .isPresent();
  }

  private Batch queue(String name, Selection selection, long approved, @Nullable String owner) {
    shop.outputs().place().require();
    return planning(
        name,
        selection,
        planning -> {
          Estimate estimate = planning.estimate();
          if (estimate.toMake() > approved
              && shop.renderers().is(planning.template(), Renderer.Trait.BILLED)) {
            planning.saveVerdicts();
            throw new RowkeepException(
                    ErrorCode.APPROVAL_NEEDED,
                    "This batch would be billed for %s, and reuse %s at no cost."
                        .formatted(
                            Words.count(estimate.toMake(), "render"),
                            Words.number(estimate.reused())),
                    "To go ahead, approve that many.")
                .with(Remedy.repeatWith("yes", "true"));
          }
          return planning.queue(owner);
        });
  }

  private <T> T planning(String name, Selection selection, Function<Planning, T> action) {
    shop.outputs().expire(templates.follow(name));
    return shop.inTurn(work -> action.apply(new Planning(shop, work, name, selection)));
  }

  private Batch seeThrough(
      Batch first, String owner, Map<String, String> environment, Consumer<Batch> watcher) {
    Batch batch = first;
    while (batch.isActive()) {
      if (!work(batch, owner, environment, watcher, () -> false)) {
        watcher.accept(batch);
        Waits.pause(FOLLOWING_WAIT, Progress.NONE);
      }
      batch =
          shop.store()
              .read(sql -> BatchRecords.find(sql, first.id()))
              .orElseThrow(
                  () ->
                      new RowkeepException(
                          ErrorCode.CANCELLED,
                          "The template was removed during the batch.",
                          "Add it again if you still need it."));
    }
    return batch;
  }
}
