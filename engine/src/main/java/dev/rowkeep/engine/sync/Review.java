package dev.rowkeep.engine.sync;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.BeforeImages;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.plan.Guard;
import dev.rowkeep.engine.sync.plan.Objection;
import dev.rowkeep.engine.sync.plan.PageGuard;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.run.RunContext;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides which of one stream's plans wait for a person, and keeps what that person must see. */
final class Review {
  private static final List<Slot> SCOPE =
      List.of(
          new Slot("table_id", "BIGINT"), new Slot("run_id", "BIGINT"), Loading.ID, Loading.HASH);

  private final Store store;
  private final SyncRequest request;
  private final long run;
  private final long tableId;
  private long roomToShow = SavedPlan.MOST_SHOWN;
  private List<String> heldFor = List.of();

  /** What the table's owner has set that bears on its plans. */
  private record Terms(boolean approveAll, List<OwnViews.PageFilter> pages) {}

  Review(RunContext context, long tableId) {
    this.store = context.store();
    this.request = context.request();
    this.run = context.run();
    this.tableId = tableId;
  }

  /** Saves a plan that is held or previewed, in place of the last such run's. */
  void keep(WorkArea work, Plan plan) {
    if (!plan.before().exists()) {
      return;
    }
    boolean held = !request.has(Flag.DRY_RUN);

    SavedPlan saved =
        new SavedPlan(run, plan.after(), held ? cellsGained(work, plan) : Map.of(), heldFor);
    work.commit(
        sql -> {
          SavedPlan.forget(sql, tableId, "held = %s AND run_id <> %d".formatted(held, run));
          shownRows(plan).forEach(rows -> work.insert("rowkeep.plan_rows", rows, SavedPlan.ROW));
          if (held) {
            work.insert("rowkeep.plan_scopes", scope(plan, run, true), SCOPE);
          }
          sql.save(
              "rowkeep.plans",
              Map.of("table_id", tableId, "run_id", run),
              Map.of("held", held, "approved", false, "record", Json.write(saved)));
        });
    roomToShow -= Math.min(roomToShow, plan.counts().added() + plan.counts().outgoing());
  }

  Optional<Warning> hold(WorkArea work, Plan plan, Rules rules) {
    List<Objection> found =
        new ArrayList<>(
            new Guard(work.sql(), plan, new StoredRows(work, plan.before())).objections());
    Terms terms =
        plan.changesTable()
            ? store.read(
                sql ->
                    new Terms(
                        HistoryRules.of(sql, tableId).approveAll(),
                        rules.isGuarded() ? work.ownViews().published(sql, tableId) : List.of()))
            : new Terms(false, List.of());
    terms.pages().forEach(page -> found.addAll(new PageGuard(work, plan, page).objections()));
    boolean asks = terms.approveAll() && !request.has(Flag.DRY_RUN);
    if (found.isEmpty() && !asks) {
      return Optional.empty();
    }
    heldFor = found.stream().map(Objection::kind).toList();
    Optional<SavedPlan> approved = store.read(sql -> SavedPlan.approved(sql, tableId));
    if (approved.isPresent()
        && approved.get().objections().containsAll(heldFor)
        && staysWithin(work, plan, approved.get(), asks)
        // Of a read in batches, the approved plan is just the last.
        && (found.isEmpty()
            || rules.extent() == Extent.FROM_STATE
            || !isWorse(work, plan, approved.get()))) {
      return Optional.empty();
    }
    String text =
        (approved.isPresent() ? "The source has changed since the sync that was approved. " : "")
            + (found.isEmpty()
                ? "This table asks for approval of every sync."
                : Objection.sentence(found));
    return Optional.of(
        new Warning("held", text + " Review it, and approve it if it is right.")
            .with(Remedy.to(Action.REVIEW), Remedy.to(Action.APPROVE), Remedy.to(Action.ACCEPT)));
  }

  /** Whether it loses no other rows or columns and, if {@code strictly}, writes no other cells. */
  private boolean staysWithin(WorkArea work, Plan plan, SavedPlan approved, boolean strictly) {
    String allowed =
        work.borrow(
            "SELECT %s FROM rowkeep.plan_scopes WHERE table_id = %d AND run_id = %d"
                .formatted(Slot.names(SCOPE), tableId, approved.run()),
            SCOPE);
    long beyond =
        work.sql()
            .number(
                "SELECT count(*) FROM ((%s) EXCEPT ALL FROM %s)"
                    .formatted(scope(plan, approved.run(), strictly), allowed));
    Set<String> now = headers(plan.after());
    Set<String> then = headers(approved.after());
    Set<String> both = new HashSet<>(then);
    both.retainAll(headers(plan.before()));
    return beyond == 0 && now.containsAll(both) && (!strictly || then.containsAll(now));
  }

  private static boolean isWorse(WorkArea work, Plan plan, SavedPlan approved) {
    return plan.after().tally().live() < approved.after().tally().live()
        || cellsGained(work, plan).entrySet().stream()
            .anyMatch(
                gain ->
                    gain.getValue()
                        < Math.min(0, approved.cellsGained().getOrDefault(gain.getKey(), 0L)));
  }

  private static Set<String> headers(Table table) {
    return table.columns().stream()
        .filter(column -> !column.isMissing())
        .map(column -> Names.fold(column.origin()))
        .collect(Collectors.toSet());
  }

  private static Map<Integer, Long> cellsGained(WorkArea work, Plan plan) {
    List<Column> columns = plan.shape().sent();
    String rows =
        "SELECT 1 AS weight, * FROM written"
            + (plan.replacesRows()
                ? " UNION ALL BY NAME SELECT -1 AS weight, * FROM earlier WHERE NOT _rk_orphaned"
                : "");
    String sums =
        columns.stream()
            .map(c -> ", sum(CASE WHEN %s THEN weight END)".formatted(Guard.isFilled(c.textName())))
            .collect(joining());
    Map<Integer, Long> gained = new HashMap<>();
    work.sql()
        .each(
            "SELECT count(*)%s FROM (%s)".formatted(sums, rows),
            row -> {
              for (int i = 0; i < columns.size(); i++) {
                gained.put(columns.get(i).number(), row.getLong(i + 2));
              }
            });
    return gained;
  }

  private String scope(Plan plan, long ofRun, boolean withWritten) {
    String written =
        "SELECT %d, %d, CAST(NULL AS BIGINT), _rk_hash FROM written WHERE %s"
            .formatted(tableId, ofRun, withWritten);
    return plan.replacesRows()
        ? "%s UNION ALL SELECT %d, %d, _rk_id, NULL FROM earlier WHERE change IN ('orphaned', 'deleted')"
            .formatted(written, tableId, ofRun)
        : written;
  }

  private List<String> shownRows(Plan plan) {
    List<String> queries = new ArrayList<>();
    for (Change change : Change.SHOWN) {
      boolean leaves = change == Change.ORPHANED || change == Change.DELETED;
      if (plan.counts().of(change) > 0 && roomToShow > 0) {
        queries.add(
            "SELECT %d, %d, change, _rk_id, %s FROM (FROM %s WHERE change = %s ORDER BY _rk_id LIMIT %d)"
                .formatted(
                    tableId,
                    run,
                    leaves ? "CAST(NULL AS VARCHAR)" : BeforeImages.cells(plan.after().columns()),
                    leaves ? "earlier" : "written",
                    change.sql(),
                    roomToShow));
      }
    }
    return queries;
  }
}
