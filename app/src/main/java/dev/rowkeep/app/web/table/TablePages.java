package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.grid.Grid;
import io.javalin.http.Context;
import java.util.Map;

/** A table's rows. */
public final class TablePages implements RouteGroup {
  private final Engine engine;

  public TablePages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE, Access.VIEWER).handle(this::rows);
  }

  private void rows(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Link link = Link.of(context);
    Grid grid = engine.grids().page(table.reference(), found -> GridView.query(link, found));
    Html.show(context, "table/rows.jte", Map.of("table", table, "link", link, "grid", grid));
  }
}
