package dev.rowkeep.app.web.combine;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.FreeName;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.combine.Combining.Combination;
import dev.rowkeep.engine.manage.combine.OfferedTable;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Tables made from tables: Combine, which writes the query, and the editor of such a query. */
public final class CombinePages implements RouteGroup {
  private final Engine engine;
  private final Caller caller;

  public CombinePages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE + "/combine", Access.ADMIN).handle(this::start);
    routes.post(Link.TABLE + "/combine", Access.ADMIN).handle(watched(this::combine)::accept);
    routes.get("/new/query", Access.ADMIN).handle(this::editor);
    routes.post("/new/query", Access.ADMIN).handle(this::editor);
    routes.post("/new/query/preview", Access.ADMIN).handle(watched(this::preview)::accept);
    routes.post(Link.CONNECTION + "/query", Access.ADMIN).handle(this::save);
  }

  /** So that a slow query ends when its page is closed. */
  private static Consumer<Context> watched(Consumer<Context> handler) {
    return context ->
        HangUps.watchDuring(
            context,
            () -> {
              handler.accept(context);
              return true;
            });
  }

  private void start(Context context) {
    Html.show(context, "combine/page.jte", Map.of("table", TablePlace.of(engine, context)));
  }

  private void combine(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    List<OfferedTable> offered = engine.combining().tables();
    Combination combination =
        engine.combining().combine(offered, context.pathParam("table"), CombineForm.read(context));
    Map<String, Object> shown = new HashMap<>();
    shown.put("form", new CombineForm(offered));
    shown.put("combination", combination);
    shown.put("whole", context.formParam("add") != null || context.formParam("remove") != null);
    shown.put("name", name(context, table.title() + " combined"));
    shown.put("preview", QueryPreview.of(engine, caller, combination.query()));
    Html.show(context, "combine/answer.jte", shown);
  }

  private void editor(Context context) {
    Html.show(
        context,
        "combine/query.jte",
        Map.of(
            "query", Requests.field(context, "query"),
            "name", name(context, "query"),
            "likelyKey", context.formParams("likelyKey"),
            "tables", engine.combining().tables()));
  }

  private void preview(Context context) {
    String query = Requests.field(context, "query").replace("\r\n", "\n").strip();
    Map<String, Object> shown = new HashMap<>();
    shown.put("name", name(context, "query"));
    shown.put("likelyKey", context.formParams("likelyKey"));
    shown.put("version", Requests.field(context, FormVersion.FIELD));
    shown.put("connection", Requests.field(context, "connection"));
    if (!query.isEmpty()) {
      shown.put("preview", QueryPreview.of(engine, caller, query));
    }
    Html.show(context, "combine/tried.jte", shown);
  }

  private void save(Context context) {
    String name = context.pathParam("connection");
    ConnectionStatus connection = engine.statuses().of(name);
    FormVersion.require(context, FormVersion.of(connection.source()));
    if (!connection.kind().equals(QueryConnector.KIND)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "This connection has no query.",
          "Change its source instead.");
    }
    engine
        .connections()
        .editSource(name, QueryPreview.source(Requests.field(context, "previewed")), caller);
    engine.scheduler().queue(name, null, Set.of());
    Html.redirect(context, Link.toData(engine.statuses().of(name)), Flash.done("Saved the query."));
  }

  /** The name that was typed, or else a free one. */
  private String name(Context context, String offered) {
    return Objects.requireNonNullElseGet(
        context.formParam("name"), () -> FreeName.like(engine, offered, "combined"));
  }
}
