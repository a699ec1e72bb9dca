package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.edit.Detached;
import dev.rowkeep.engine.sync.plan.HandEdit;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** Detaching a table, and editing one that is detached. */
public final class DetachedApi implements RouteGroup {
  private final Detached tables;

  /** The confirmation that detaching needs, since it cannot be undone. */
  public record Detachment(boolean yes) {}

  /** Text by column name; empty text empties a cell. */
  public record RowCells(Map<String, String> cells) {}

  /** A column to add. */
  public record NewColumn(String name) {}

  public DetachedApi(Engine engine) {
    this.tables = engine.detached();
  }

  @Override
  public void register(Routes routes) {
    routes
        .post(Requests.TABLE + "/detach", Access.ADMIN)
        .summary("Make a table your own for good; send {\"yes\": true}")
        .json(Detachment.class, HandEdit.Result.class, this::detach);
    routes
        .post(Requests.TABLE + "/rows", Access.ADMIN)
        .summary("Add a row to a detached table")
        .status(201)
        .json(
            RowCells.class,
            HandEdit.Result.class,
            (context, row) -> tables.addRow(Requests.table(context), row.cells()));
    routes
        .patch(Requests.TABLE + "/rows/{id}", Access.ADMIN)
        .summary("Set cells of a detached table's row")
        .json(
            RowCells.class,
            HandEdit.Result.class,
            (context, row) ->
                tables.updateRow(Requests.table(context), Requests.id(context, "id"), row.cells()));
    routes
        .delete(Requests.TABLE + "/rows/{id}", Access.ADMIN)
        .summary("Delete a detached table's row")
        .json(
            HandEdit.Result.class,
            context ->
                tables.deleteRows(Requests.table(context), List.of(Requests.id(context, "id"))));
    routes
        .post(Requests.TABLE + "/columns", Access.ADMIN)
        .summary("Add a column to a detached table")
        .status(201)
        .json(
            NewColumn.class,
            HandEdit.Result.class,
            (context, column) -> tables.addColumn(Requests.table(context), column.name()));
    routes
        .delete(Requests.TABLE + "/columns/{column}", Access.ADMIN)
        .summary("Delete a detached table's column")
        .json(
            HandEdit.Result.class,
            context -> tables.deleteColumn(Requests.table(context), context.pathParam("column")));
    routes
        .post(Requests.TABLE + "/import", Access.ADMIN)
        .summary("Append a file's rows to a detached table")
        .upload()
        .json(
            HandEdit.Result.class,
            context ->
                Requests.file(
                    context,
                    (name, content) ->
                        tables.importRows(Requests.table(context), name, content, Map.of())));
  }

  private HandEdit.Result detach(Context context, Detachment detachment) {
    if (!detachment.yes()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Detaching is one way: the table would never be synced again.",
          "Send {\"yes\": true} to do it.");
    }
    return tables.detach(Requests.table(context));
  }
}
