package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.connect.UploadConnector;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.sync.plan.HandEdit;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Import and detach, and the editing of a table that is the user's own. */
public final class DetachedPages implements RouteGroup {
  private final Engine engine;

  public DetachedPages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.post(Link.TABLE + "/detach", Access.ADMIN).handle(SyncWait.after(engine, this::detach));
    routes.get(Link.TABLE + "/new-row", Access.ADMIN).handle(this::offerRow);
    routes.post(Link.TABLE + "/rows", Access.ADMIN).handle(this::addRow);
    routes.post(Link.TABLE + "/rows/{row}", Access.ADMIN).handle(this::updateRow);
    routes.post(Link.TABLE + "/rows/{row}/columns/{column}", Access.ADMIN).handle(this::updateCell);
    routes.post(Link.TABLE + "/rows/{row}/delete", Access.ADMIN).handle(this::deleteRow);
    routes.post(Link.TABLE + "/columns", Access.ADMIN).handle(this::addColumn);
    routes.post(Link.TABLE + "/columns/{column}/delete", Access.ADMIN).handle(this::deleteColumn);
    routes.post(Link.TABLE + "/import", Access.ADMIN).upload().handle(this::importRows);
  }

  private void detach(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    engine.detached().detach(table.reference());
    Html.redirect(
        context, table.url(), Flash.done("The table is now your own, and you can edit it."));
  }

  private void offerRow(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Html.show(
        context, "own/row.jte", Map.of("table", table, "columns", table.stored(engine).visible()));
  }

  private void addRow(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    HandEdit.Result result =
        engine.detached().addRow(table.reference(), typedCells(context, table));
    report(context, result, "Added a row at the end of the table.");
  }

  private void updateRow(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    long row = Requests.id(context, "row");
    HandEdit.Result result =
        engine.detached().updateRow(table.reference(), row, typedCells(context, table));
    report(context, result, result.updated() == 0 ? "Nothing had changed." : "Saved the row.");
  }

  private void updateCell(Context context) {
    ColumnPages.Target target = ColumnPages.Target.of(engine, context);
    String table = target.place().reference();
    long row = Requests.id(context, "row");
    engine
        .detached()
        .updateRow(
            table,
            row,
            Map.of(
                target.column().name(), typed(target.column(), Requests.field(context, "text"))));
    Grid saved = engine.grids().row(table, row);
    Column column = saved.table().column(target.column().number());
    Grid.Cell cell = saved.rows().get(0).cells().get(saved.columns().indexOf(column));
    Html.show(context, "table/cell.jte", Map.of("column", column, "cell", cell, "editable", true));
  }

  private static String typed(Column column, String text) {
    Display display = column.display();
    return display == null ? text : display.typed(text);
  }

  private void deleteRow(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    List<Long> rows = List.of(Requests.id(context, "row"));
    report(context, engine.detached().deleteRows(table.reference(), rows), "Deleted the row.");
  }

  private void addColumn(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    String name = Requests.field(context, "name");
    report(context, engine.detached().addColumn(table.reference(), name), "Added the column.");
  }

  private void deleteColumn(Context context) {
    ColumnPages.Target target = ColumnPages.Target.of(engine, context);
    HandEdit.Result result =
        engine.detached().deleteColumn(target.place().reference(), target.column().name());
    report(context, result, "Deleted the column.");
  }

  private void importRows(Context context) throws IOException {
    TablePlace table = TablePlace.of(engine, context);
    UploadedFile file = Requests.uploaded(context);
    SourceForm reading = SourceForm.read(context, engine.sourceKinds().named(UploadConnector.KIND));
    try (InputStream content = file.content()) {
      HandEdit.Result result =
          engine
              .detached()
              .importRows(table.reference(), file.filename(), content, reading.given().settings());
      report(context, result, "Imported %s.".formatted(Words.count(result.added(), "row")));
    }
  }

  /** Only the cells that were changed in the form, so that others' edits of the rest stand. */
  private Map<String, String> typedCells(Context context, TablePlace table) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (Column column : table.stored(engine).columns()) {
      String text = Requests.field(context, "cell." + column.number());
      if (!text.equals(Requests.field(context, "was." + column.number()))) {
        cells.put(column.name(), typed(column, text));
      }
    }
    return cells;
  }

  private static void report(Context context, HandEdit.Result result, String done) {
    Html.saved(context, Flash.done(done, result.warnings()));
  }
}
