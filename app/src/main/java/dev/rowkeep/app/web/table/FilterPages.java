package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.GridFilter;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.RuleFields;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.query.Filter;
import io.javalin.http.Context;
import java.util.Map;

/** Adds a filter to a table's grid. Both routes carry the grid's own query along. */
public final class FilterPages implements RouteGroup {
  private static final String FILTER = Link.TABLE + "/columns/{column}/filter";

  private final Engine engine;

  public FilterPages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get(FILTER, Access.VIEWER).handle(this::ask);
    routes.get(FILTER + "/add", Access.VIEWER).handle(this::add);
  }

  private void ask(Context context) {
    ColumnPages.Target target = ColumnPages.Target.of(engine, context);
    Link add = new Link(context.path() + "/add", Link.of(context).parameters());
    Html.show(context, "table/filter.jte", Map.of("column", target.column(), "add", add));
  }

  private void add(Context context) {
    ColumnPages.Target target = ColumnPages.Target.of(engine, context);
    Link sent = Link.of(context);
    Filter.Rule rule = RuleFields.rule(target.column(), sent.get("test"), sent.get("rule-value"));
    Link grid =
        new Link(target.place().url(), sent.parameters())
            .with("test", null)
            .with("rule-value", null);
    Link filtered = GridFilter.adding(grid, rule);
    // Tried here, so that a value which the column cannot hold is refused in the form.
    HangUps.watchDuring(
        context,
        () ->
            engine
                .grids()
                .page(target.place().reference(), table -> GridView.query(filtered, table)));
    Html.redirect(context, filtered.toString());
  }
}
