package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.app.web.SyncPages;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.history.Renames;
import dev.rowkeep.engine.manage.connect.UploadConnector;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.store.table.Table;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A table's rows, and how it stands against its origin. */
public final class TablePages implements RouteGroup {
  private final Engine engine;

  public TablePages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE, Access.VIEWER).handle(this::rows);
    routes.get(Link.TABLE + "/rows/{row}", Access.VIEWER).handle(this::row);
  }

  private void rows(Context context) {
    TablePlace table = TablePlace.of(engine, context);

    Link link = Link.of(context);
    Map<String, Object> shown = new HashMap<>(Map.of("table", table, "link", link));

    shown.put("schedules", SyncPages.schedules(engine, table.connection()));
    shown.put(
        "reading", new SourceForm(engine.sourceKinds().named(UploadConnector.KIND), "", Map.of()));
    Table stored;
    if (table.stream().rows() > 0 || table.stored(engine).exists()) {
      Grid grid =
          HangUps.watchDuring(
              context,
              () -> engine.grids().page(table.reference(), found -> GridView.query(link, found)));
      stored = grid.table();
      shown.put("grid", grid);
      List<Renames.Suggestion> renames = engine.renames().suggestions(stored);
      shown.put("renames", renames);
      shown.put("pages", renames.isEmpty() ? List.of() : engine.views().pagesOver(stored, null));
      engine.approvals().waiting(stored).ifPresent(run -> shown.put("waiting", run));
    } else {
      stored = table.stored(engine);
    }
    shown.put("freshness", engine.statuses().freshness(stored));
    Html.show(context, "table/rows.jte", shown);
  }

  private void row(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Grid grid = engine.grids().row(table.reference(), Requests.id(context, "row"));
    boolean isEditable = table.stream().detached() && Visitor.of(context).isAdmin();
    Html.show(
        context,
        isEditable ? "own/row.jte" : "table/row.jte",
        Map.of("table", table, "columns", grid.columns(), "row", grid.rows().get(0)));
  }
}
