package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.history.Purges;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lists the columns that the source no longer sends, and drops one or all. */
public final class MissingColumnPages implements RouteGroup {
  private final Engine engine;

  public MissingColumnPages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE + "/missing", Access.ADMIN).handle(this::open);
    routes
        .post(Link.TABLE + "/missing/drop", Access.ADMIN)
        .handle(SyncWait.after(engine, context -> drop(context, null)));
    routes
        .post(Link.TABLE + "/columns/{column}/drop", Access.ADMIN)
        .handle(
            SyncWait.after(
                engine,
                context -> drop(context, ColumnPages.Target.of(engine, context).column().name())));
  }

  private void open(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Table stored = table.stored(engine);
    List<Column> missing = stored.missing();
    List<String> pages =
        missing.stream()
            .flatMap(column -> engine.views().pagesOver(stored, column).stream())
            .distinct()
            .toList();
    Html.show(
        context,
        "table/missing.jte",
        Map.of(
            "table",
            table,
            "columns",
            missing,
            "pages",
            pages,
            "sent",
            stored.arranged().stream()
                .filter(column -> !column.isMissing() && !column.origin().isBlank())
                .toList()));
  }

  private void drop(Context context, @Nullable String column) {
    TablePlace table = TablePlace.of(engine, context);
    Purges.Dropped dropped = engine.purges().drop(table.reference(), column);
    Html.redirect(
        context,
        table.url(),
        Flash.done("Deleted %s.".formatted(dropped.phrase()), dropped.warnings()));
  }
}
