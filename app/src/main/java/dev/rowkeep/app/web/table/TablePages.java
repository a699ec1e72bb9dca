package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.app.web.history.HistoryPages;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.history.RowChange;
import dev.rowkeep.engine.manage.connect.UploadConnector;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.table.Table;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table's rows, and how it stands against its origin. */
public final class TablePages implements RouteGroup {
  private final Engine engine;

  public TablePages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE, Access.VIEWER).handle(this::rows);
    routes.get(Link.TABLE + "/rows", Access.VIEWER).handle(this::moreRows);
    routes.get(Link.TABLE + "/changed", Access.VIEWER).handle(this::changed);
    routes.get(Link.TABLE + "/rows/{row}", Access.VIEWER).handle(this::row);
  }

  private void rows(Context context) {
    TablePlace table = TablePlace.of(engine, context);

    Link link = Link.of(context);
    Map<String, Object> shown = new HashMap<>(Map.of("table", table, "link", link));

    shown.put("notices", Notices.NONE);
    shown.put(
        "reading", new SourceForm(engine.sourceKinds().named(UploadConnector.KIND), "", Map.of()));
    Table stored;
    if (table.stream().rows() > 0 || table.stored(engine).exists()) {
      Grid grid = page(context, table);
      stored = grid.table();
      shown.put("grid", grid);
      shown.put("notices", Notices.of(engine, table, stored));
    } else {
      stored = table.stored(engine);
    }
    shown.put("freshness", engine.statuses().freshness(stored));
    Html.show(context, "table/rows.jte", shown);
  }

  private Grid page(Context context, TablePlace table) {
    return HangUps.watchDuring(
        context,
        () ->
            engine
                .grids()
                .page(
                    table.reference(),
                    found ->
                        GridView.query(Link.of(context), found).with(RowsQuery.Extra.FOR_EYES)));
  }

  private void moreRows(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    SheetView sheet =
        new SheetView(table, Link.of(context), page(context, table), Visitor.of(context).isAdmin());
    context
        .contentType("text/html; charset=utf-8")
        .result(Html.render("table/sheetRows.jte", Map.of("sheet", sheet)));
  }

  /**
   * For each of the rows that the last sync changed, its earlier cells by column; none if it is
   * new.
   */
  private void changed(Context context) {
    List<Long> ids =
        Stream.of(Link.of(context).get("ids").split(","))
            .filter(id -> id.matches("\\d{1,15}"))
            .map(Long::valueOf)
            .toList();
    Map<Long, Map<String, String>> earlier = new HashMap<>();
    for (RowChange row :
        engine.runChanges().latest(TablePlace.of(engine, context).reference(), ids)) {
      earlier.put(
          row.id(),
          row.changed().stream()
              .collect(
                  Collectors.toMap(name -> name, name -> HistoryPages.cell(row.before(), name))));
    }
    Responses.json(context, earlier);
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
