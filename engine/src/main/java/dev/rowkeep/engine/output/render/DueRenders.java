package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Counts the rendered rows that are due again after a sync. */
public final class DueRenders implements RenderOutlook {
  private final Store store;

  private final Set<Long> tables;

  /** For one run. It notes which tables have templates, so that the others cost nothing. */
  public DueRenders(Store store, Sql sql) {
    this.store = store;
    this.tables =
        Set.copyOf(sql.list("SELECT table_id FROM rowkeep.templates", row -> row.getLong(1)));
  }

  @Override
  public Due synced(Table table) {
    if (!tables.contains(table.id())) {
      return Due.NONE;
    }
    List<Template> templates = store.read(sql -> TemplateRecords.ofTable(sql, table.id()));
    for (Template template : templates) {
      if (template.policy().auto()) {
        store.change(
            sql ->
                sql.run(
                    "UPDATE rowkeep.templates SET after_sync = TRUE WHERE id = ?", template.id()));
      }
    }
    return standing(table);
  }

  @Override
  public Due standing(Table table) {
    if (!tables.contains(table.id())) {
      return Due.NONE;
    }
    try (WorkArea work = store.openWorkArea()) {
      return sum(work, table, (sql, bound) -> count(sql, bound, table.raw(), "TRUE"));
    }
  }

  @Override
  public Due after(WorkArea work, Unapplied plan) {
    if (!tables.contains(plan.before().id())) {
      return Due.NONE;
    }
    return sum(
        work,
        plan.after(),
        (sql, bound) -> {
          String untouched =
              "NOT EXISTS (SELECT 1 FROM %s touched WHERE touched._rk_id = stored._rk_id)"
                  .formatted(work.lend(plan.touched(), List.of(Loading.ID)));
          BoundTemplate now = new BoundTemplate(work, bound.template(), plan.before());
          long count = count(sql, now, plan.before().raw(), untouched);
          return plan.rewritten() == null
              ? count
              : count
                  + count(sql, bound, work.lend(plan.rewritten(), plan.after().slots()), "TRUE");
        });
  }

  private static Due sum(WorkArea work, Table table, BiFunction<Sql, BoundTemplate, Long> counter) {
    return work.snapshot(
        sql -> {
          long renders = 0;
          List<Warning> warnings = new ArrayList<>();
          for (Template template : TemplateRecords.ofTable(sql, table.id())) {
            BoundTemplate bound = new BoundTemplate(work, template, table);
            Optional<Problem> obstacle = bound.obstacle();
            obstacle.ifPresent(
                found ->
                    warnings.add(
                        new Warning(
                            found.code().code(),
                            found.message() + " " + found.fix(),
                            found.remedies(),
                            found.subject())));
            renders += obstacle.isEmpty() ? counter.apply(sql, bound) : 0;
          }
          return new Due(renders, warnings);
        });
  }

  /** A row that changed while its render was in flight is due as soon as that ends. */
  private static long count(Sql sql, BoundTemplate bound, String rows, String condition) {
    return sql.number(
        """
        SELECT count(*) FROM %s stored %s
        WHERE (seen.made_id IS NOT NULL OR seen.state = 'rendering') AND seen.state <> 'queued'
          AND (NOT %s OR seen.state = 'ready') AND %s AND %s"""
            .formatted(rows, bound.innerJoin(), bound.same(), bound.chosen(), condition));
  }
}
