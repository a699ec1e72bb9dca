package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;

/** A published view's choice of rows, for the guard. */
record PublishedFilter(View view, Publication page) implements OwnViews.PageFilter {
  static List<PublishedFilter> ofTable(Sql sql, long tableId) {
    return sql.list(
        "SELECT v.record, p.record FROM rowkeep.views v JOIN rowkeep.publications p ON p.view_id = v.id WHERE v.table_id = %d AND %s ORDER BY v.id"
            .formatted(tableId, ViewRecords.IS_UP),
        row ->
            new PublishedFilter(
                Json.read(row.getString(1), View.class),
                Json.read(row.getString(2), Publication.class)));
  }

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
    return view.filter().conditionWhereKnown(work, view.ruleReadings(table))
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
