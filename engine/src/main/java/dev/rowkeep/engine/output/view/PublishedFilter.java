package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;

/** A published view's choice of rows, for the guard. */
record PublishedFilter(View view, Publication page) implements OwnViews.PageFilter {
  @Override
  public String name() {
    // An unguessable address is a secret.
    return "the published page " + (page.isUnguessable() ? "of views." + view.name() : page.path());
  }

  @Override
  public List<Integer> columns() {
    return view.filter().rules().stream().map(Filter.Rule::column).distinct().toList();
  }

  @Override
  public String shows(WorkArea work, Table table) {
    return view.filter().condition(work, view.ruleReadings(table))
        + (view.orphans() ? "" : " AND NOT _rk_orphaned");
  }

  @Override
  public String admittedBy(WorkArea work, Table table, int column) {
    Filter own =
        new Filter(
            view.filter().match(),
            view.filter().rules().stream().filter(rule -> rule.column() == column).toList());
    return shows(work, table) + " AND " + own.condition(work, view.ruleReadings(table));
  }
}
