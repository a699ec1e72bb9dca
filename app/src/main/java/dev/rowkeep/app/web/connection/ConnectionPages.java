package dev.rowkeep.app.web.connection;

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
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.engine.manage.derived.QueryConnector;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.read.staging.Undecodable;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The list of connections, and each one's status and settings. */
public final class ConnectionPages implements RouteGroup {
  private static final int RUNS_SHOWN = 30;

  private final Engine engine;
  private final Caller caller;

  public ConnectionPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get("/", Access.VIEWER).handle(this::list);
    routes.get(Link.CONNECTION, Access.VIEWER).handle(this::status);
    routes.get(Link.CONNECTION + "/runs/{run}", Access.VIEWER).handle(this::run);
    routes.post(Link.CONNECTION + "/source/test", Access.ADMIN).handle(this::testSource);
    routes.post(Link.CONNECTION + "/title", Access.ADMIN).handle(this::rename);
    routes.get(Link.CONNECTION + "/settings", Access.ADMIN).handle(this::settings);
    routes.post(Link.CONNECTION + "/source", Access.ADMIN).handle(this::saveSource);
    routes
        .post(Link.CONNECTION + "/file", Access.ADMIN)
        .upload()
        .handle(SyncWait.after(engine, this::replaceFile));
    routes.get(Link.CONNECTION + "/remove", Access.ADMIN).handle(this::askToRemove);
    routes.post(Link.CONNECTION + "/remove", Access.ADMIN).handle(this::remove);
  }

  private void list(Context context) {
    Html.show(
        context,
        "connection/list.jte",
        Map.of(
            "list",
            ConnectionList.of(Link.of(context), engine.statuses().all()),
            "batches",
            engine.rendering().batches().lastByConnection()));
  }

  private void status(Context context) {
    ConnectionStatus connection = find(context);
    List<RunLine> runs =
        engine.syncs().runs(connection.connection(), RUNS_SHOWN).stream()
            .filter(run -> run.endedAt() != null)
            .map(RunLine::new)
            .toList();

    Html.show(
        context,
        "connection/status.jte",
        Map.of(
            "connection",
            connection,
            "runs",
            runs,
            "inputs",
            inputs(connection),
            "made",
            engine.lineage().madeFrom(connection.connection()).stream()
                .flatMap(this::tablesOf)
                .toList()));
  }

  private void run(Context context) {
    ConnectionStatus connection = find(context);
    Run run = engine.scheduler().run(Requests.id(context, "run"));
    if (run.endedAt() == null || !run.connection().equals(connection.connection())) {
      Html.redirect(context, Link.toConnection(run.connection()));
      return;
    }
    Html.show(
        context,
        "connection/run.jte",
        Map.of(
            "connection",
            connection,
            "line",
            new RunLine(run),
            "hasLog",
            engine.runLogs().kept(run.connection()).contains(run.run())));
  }

  private void testSource(Context context) {
    ConnectionStatus connection = find(context);
    SourceConfig edit = SourceForm.readEdit(context, connection, engine.sourceKinds());
    Html.show(
        context,
        "parts/message.jte",
        Map.of(
            "message",
            Flash.done(
                engine.previews().test(connection.connection(), edit, caller)
                    + " Nothing was saved.")));
  }

  private void rename(Context context) {
    String name = context.pathParam("connection");
    engine
        .connections()
        .edit(name, Connections.Edit.NONE.withTitle(Requests.field(context, "title")), caller);
    Html.redirect(context, Link.toConnection(name) + "/settings", Flash.done("Renamed."));
  }

  private List<TablePlace> inputs(ConnectionStatus connection) {
    return engine.lineage().inputsOf(connection.connection()).stream()
        .flatMap(
            input ->
                tablesOf(input.connection().name())
                    .filter(table -> table.stream().stream().equals(input.stream().name())))
        .toList();
  }

  private Stream<TablePlace> tablesOf(String name) {
    ConnectionStatus connection = engine.statuses().of(name);
    return connection.streams().stream().map(stream -> new TablePlace(connection, stream));
  }

  private void settings(Context context) {
    ConnectionStatus connection = find(context);
    Html.show(
        context,
        "connection/settings.jte",
        Map.of(
            "connection",
            connection,
            "source",
            SourceForm.of(connection, engine.sourceKinds()),
            "tables",
            connection.kind().equals(QueryConnector.KIND)
                ? engine.combining().tables()
                : List.of()));
  }

  private void saveSource(Context context) {
    ConnectionStatus connection = find(context);
    SourceConfig edit = SourceForm.readEdit(context, connection, engine.sourceKinds());
    boolean changed = engine.connections().editSource(connection.connection(), edit, caller);
    Html.redirect(
        context,
        Link.toConnection(connection.connection()),
        Flash.done(changed ? "Saved. The next sync uses it." : "Nothing had changed."));
  }

  private void replaceFile(Context context) throws IOException {
    ConnectionStatus connection = find(context);
    UploadedFile file = Requests.uploaded(context);
    try (InputStream content = file.content()) {
      engine
          .uploads()
          .replace(
              connection.connection(),
              file.filename(),
              content,
              Requests.field(context, "encoding"),
              caller);
    } catch (RowkeepException e) {
      Html.ask(
          context,
          "source/encodings.jte",
          Map.of("readings", Undecodable.behind(e).orElseThrow(() -> e).readings()));
      return;
    }
    engine.scheduler().queue(connection.connection(), null, Set.of());
    Html.redirect(context, Link.toData(connection));
  }

  private void askToRemove(Context context) {
    Removals.Removal removal =
        engine.removals().preview(context.pathParam("connection"), Removals.Tables.DROP);
    Html.show(context, "connection/remove.jte", Map.of("removal", removal));
  }

  private void remove(Context context) {
    Removals.Tables tables =
        context.formParam("keep") == null ? Removals.Tables.DROP : Removals.Tables.KEEP;
    Removals.Removal removal = engine.removals().remove(context.pathParam("connection"), tables);
    Html.redirect(
        context, "/", Flash.done("Removed " + removal.connection() + ".", removal.warnings()));
  }

  private ConnectionStatus find(Context context) {
    return engine.statuses().of(context.pathParam("connection"));
  }
}
