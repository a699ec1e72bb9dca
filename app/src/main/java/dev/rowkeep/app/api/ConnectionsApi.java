package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.connect.StreamListing;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Connections and their streams over HTTP. */
public final class ConnectionsApi implements RouteGroup {
  static final String ONE = "/api/connections/{name}";
  private static final String KEEP_TABLES = "keepTables";

  private final Engine engine;
  private final Caller caller;

  record NewConnection(
      String name,
      String source,
      Map<String, String> settings,
      @Nullable String schedule,
      @Nullable StreamChanges streams,
      boolean noSync) {}

  record ConnectionChanges(
      @Nullable String source,
      Map<String, String> settings,
      @Nullable String schedule,
      @Nullable StreamChanges streams,
      @Nullable String title) {}

  /** {@code note} says which streams did not take the choices, if any. */
  record Saved(ConnectionStatus connection, @Nullable Run run, @Nullable String note) {}

  public ConnectionsApi(Engine engine, Site site) {
    this.engine = engine;
    this.caller = site.caller();
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/connections", Access.VIEWER)
        .summary("List connections and how they stand")
        .list(
            ConnectionStatus.class,
            context ->
                engine.statuses().all().stream().map(status -> seenIn(context, status)).toList());
    routes
        .post("/api/connections", Access.ADMIN)
        .summary("Connect a source and start its first sync")
        .query("wait", Boolean.class, "Answer when the first sync has ended.")
        .status(201)
        .json(NewConnection.class, Saved.class, this::add);
    routes
        .get(ONE, Access.VIEWER)
        .summary("Show how a connection stands")
        .json(
            ConnectionStatus.class,
            context -> seenIn(context, engine.statuses().of(name(context))));
    routes
        .patch(ONE, Access.ADMIN)
        .summary("Change a connection's source, schedule or streams, from its next sync on")
        .json(ConnectionChanges.class, Saved.class, this::edit);
    routes
        .get(ONE + "/removal", Access.ADMIN)
        .summary("List what removing a connection would delete")
        .query(KEEP_TABLES, Boolean.class, "Leave its tables in the store.")
        .json(
            Removals.Removal.class,
            context -> engine.removals().preview(name(context), tables(context)));
    routes
        .delete(ONE, Access.ADMIN)
        .summary("Remove a connection, and list what was deleted")
        .query(KEEP_TABLES, Boolean.class, "Leave its tables in the store.")
        .json(
            Removals.Removal.class,
            context -> engine.removals().remove(name(context), tables(context)));
    routes
        .get(ONE + "/streams", Access.VIEWER)
        .summary("List the streams that the source offered when it was last asked")
        .list(StreamListing.class, context -> listed(engine.connections().streams(name(context))));
    routes
        .post(ONE + "/discover", Access.ADMIN)
        .summary("Ask the source afresh which streams it offers")
        .list(
            StreamListing.class,
            context -> listed(engine.connections().discover(name(context), caller)));
  }

  static String name(Context context) {
    return context.pathParam("name");
  }

  private Saved add(Context context, NewConnection body) {
    boolean waits = Requests.flag(context, "wait");
    Connections.Addition addition =
        new Connections.Addition(
            body.name(),
            new SourceConfig(body.source(), body.settings()),
            body.schedule(),
            StreamChanges.edit(body.streams()));
    String note = engine.connections().add(addition, caller, null).note();
    Run run = null;
    if (!body.noSync()) {
      long id = engine.scheduler().queue(body.name(), null, Set.of());
      run = waits ? engine.scheduler().await(id) : engine.scheduler().run(id);
    }
    context.header("Location", "/api/connections/" + Responses.escape(body.name()));
    return new Saved(engine.statuses().of(body.name()), run, note);
  }

  private Saved edit(Context context, ConnectionChanges body) {
    Connections.Edit edit =
        new Connections.Edit(
            body.source(),
            body.settings(),
            body.schedule(),
            StreamChanges.edit(body.streams()),
            body.title());
    StreamRules.Edited edited = engine.connections().edit(name(context), edit, caller);
    return new Saved(
        engine.statuses().of(name(context)),
        null,
        edited.refusals().isEmpty() ? null : edited.sentence());
  }

  private static List<StreamListing> listed(List<StreamChoice> streams) {
    return streams.stream().map(StreamListing::of).toList();
  }

  private static Removals.Tables tables(Context context) {
    return Requests.flag(context, KEEP_TABLES) ? Removals.Tables.KEEP : Removals.Tables.DROP;
  }

  private static ConnectionStatus seenIn(Context context, ConnectionStatus status) {
    return status.seenBy(Visitor.of(context).isAdmin());
  }
}
