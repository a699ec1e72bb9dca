package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Downloads;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.ListPage;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteDraft;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.edit.ColumnTreatments;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.ColumnSummary;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A table's rows and columns. */
public final class TablesApi implements RouteGroup {
  private static final String AS_TEXT = "Give each cell as the origin spelled it.";

  private final Engine engine;

  public TablesApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    describeQuery(routes.get(Requests.TABLE + "/rows", Access.VIEWER))
        .summary(
            "List a page of rows, as objects under the column names with _rk_id and _rk_orphaned")
        .withPaging()
        .produces(RouteDraft.JSON)
        .handle(this::rows);
    routes
        .get(Requests.TABLE + "/rows/{id}", Access.VIEWER)
        .summary("Show one row by its _rk_id, with its hidden columns too")
        .query("asText", Boolean.class, AS_TEXT)
        .produces(RouteDraft.JSON)
        .handle(
            context ->
                send(
                    context,
                    engine.grids().row(Requests.table(context), Requests.id(context, "id")),
                    ExportFormat.JSONL));
    describeQuery(Downloads.describe(routes.get(Requests.TABLE + "/export", Access.VIEWER)))
        .summary("Download rows from one moment, as 'rowkeep rows' writes them")
        .query("asShown", Boolean.class, "Give each cell as the grid shows it, for a spreadsheet.")
        .query("meta", Boolean.class, "Add _rk_id and _rk_orphaned.")
        .query("limit", Long.class, "The most rows to send.")
        .query("asOf", Long.class, "The table as it stood after this run.")
        .handle(this::export);
    routes
        .get(Requests.TABLE + "/columns", Access.VIEWER)
        .summary("List a table's columns")
        .list(Columns.Listed.class, context -> engine.columns().list(Requests.table(context)));
    describeRows(routes.get(Requests.TABLE + "/columns/{column}/summary", Access.VIEWER))
        .summary("Count a column's empty cells, distinct values and commonest values")
        .json(
            ColumnSummary.class,
            context ->
                HangUps.watchDuring(
                    context,
                    () ->
                        engine
                            .grids()
                            .summary(
                                Requests.table(context),
                                context.pathParam("column"),
                                table -> query(context, table))));
    routes
        .patch(Requests.TABLE + "/columns/{column}", Access.ADMIN)
        .summary("Rename, retype, move or hide a column")
        .json(
            Columns.Edit.class,
            Columns.Edited.class,
            (context, edit) ->
                engine.columns().edit(Requests.table(context), context.pathParam("column"), edit));
    treat(
        routes,
        Treatment.EXCLUDE,
        "Keep a column out of the copy, and erase its cells and their history for good");
    treat(
        routes,
        Treatment.HASH,
        "Keep only keyed hashes of a column's cells, and replace the stored ones for good");
    treat(routes, Treatment.INCLUDE, "Bring an excluded or hashed column back at the next sync");
  }

  private void treat(Routes routes, Treatment treatment, String summary) {
    routes
        .post(Requests.TABLE + "/columns/{column}/" + Slugs.of(treatment), Access.ADMIN)
        .summary(summary)
        .json(
            ColumnTreatments.Treated.class,
            context ->
                engine
                    .columnTreatments()
                    .apply(Requests.table(context), context.pathParam("column"), treatment));
  }

  private static RouteDraft describeQuery(RouteDraft route) {
    return describeRows(route)
        .query("sort", String.class, "A column, with a leading minus for descending order.")
        .query("asText", Boolean.class, AS_TEXT);
  }

  private static RouteDraft describeRows(RouteDraft route) {
    return route
        .query("state", RowsQuery.State.class, "live unless given.")
        .query("q", String.class, "Text that one of the cells must contain.")
        .query("where", String.class, "A rule such as 'price > 10'. Repeat it for several.");
  }

  private static RowsQuery query(Context context, Table table) {
    return RowsQuery.EVERY_ROW
        .in(Requests.choice(context, "state", RowsQuery.State.LIVE))
        .searching(Objects.requireNonNullElse(context.queryParam("q"), ""))
        .asTyped(
            table,
            context.queryParams("where"),
            Objects.requireNonNullElse(context.queryParam("sort"), ""));
  }

  private void rows(Context context) {
    ListPage paging = ListPage.of(context);
    Grid grid =
        HangUps.watchDuring(
            context,
            () ->
                engine
                    .grids()
                    .page(
                        Requests.table(context),
                        table -> query(context, table).onPage(paging.page(), paging.limit())));
    paging.announce(context, grid.total());
    send(context, grid, ExportFormat.JSON);
  }

  private static void send(Context context, Grid grid, ExportFormat format) {
    boolean asText = Requests.flag(context, "asText");
    List<Field> fields = new ArrayList<>();
    grid.columns()
        .forEach(
            column ->
                fields.add(
                    new Field(column.name(), asText ? ColumnType.TEXT : column.format().type())));
    fields.add(new Field(Loading.ID.name(), ColumnType.INTEGER));
    fields.add(new Field(Loading.ORPHANED.name(), ColumnType.BOOLEAN));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (RowWriter writer = format.open(out, fields)) {
      for (Grid.Row row : grid.rows()) {
        writer.write(
            Stream.concat(
                    row.cells().stream().map(cell -> asText ? cell.text() : cell.value()),
                    Stream.of(Long.toString(row.id()), Boolean.toString(row.orphaned())))
                .toArray(String[]::new));
      }
    }
    context.contentType(RouteDraft.JSON).result(out.toByteArray());
  }

  private void export(Context context) throws IOException {
    Set<Export.Flag> flags = EnumSet.noneOf(Export.Flag.class);
    if (Requests.flag(context, "asText")) {
      flags.add(Export.Flag.AS_TEXT);
    }
    if (Requests.flag(context, "asShown")) {
      flags.add(Export.Flag.AS_SHOWN);
    }
    if (Requests.flag(context, "meta")) {
      flags.add(Export.Flag.META);
    }
    Long limit = Requests.number(context, "limit").orElse(null);
    Export export =
        new Export(
            Requests.table(context),
            table -> query(context, table).limitedTo(limit),
            flags,
            Requests.number(context, "asOf").orElse(null));
    Downloads.send(
        context,
        engine,
        export.table().replace('/', '-'),
        (format, out) -> engine.exports().rows(export, format, out));
  }
}
