package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SyncPages;
import dev.rowkeep.connectors.external.ConfigField;
import dev.rowkeep.connectors.external.ConfigForm;
import dev.rowkeep.connectors.external.Definitions;
import dev.rowkeep.connectors.external.ExternalConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.sync.run.RunLogs;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The forms of the connectors that the operator has defined, and the logs of their runs. */
public final class ConnectorPages implements RouteGroup {
  private static final String NEW = "/new/connector/{name}";
  private static final String CONFIG = Link.CONNECTION + "/config";
  private static final String PREFIX = ExternalConnectors.NAMED + ":";

  private final Engine engine;
  private final Caller caller;

  public ConnectorPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get(NEW, Access.ADMIN).handle(this::askForNew);
    routes.post(NEW, Access.ADMIN).handle(this::connect);
    routes.get(CONFIG, Access.ADMIN).handle(this::askForChange);
    routes.post(CONFIG, Access.ADMIN).handle(this::change);
    routes.get(Link.CONNECTION + "/runs/{run}/log", Access.ADMIN).handle(this::showLog);
  }

  /** What a field with choices offers; one that is not needed may stay unset. */
  public static Map<String, String> options(ConfigField field) {
    Map<String, String> options =
        new LinkedHashMap<>(Map.of("", field.required() ? "choose…" : "not set"));
    if (field.kind() == ConfigField.Kind.BOOLEAN) {
      options.put("true", "yes");
      options.put("false", "no");
    } else {
      field.choices().forEach(choice -> options.put(choice, choice));
    }
    return options;
  }

  private void askForNew(Context context) {
    String name = context.pathParam("name");
    String schedule = SyncPages.firstSchedule(engine);
    Html.show(
        context,
        "connector/new.jte",
        Map.of(
            "name",
            name,
            "fields",
            form(name).fields(""),
            "schedule",
            schedule,
            "schedules",
            SyncPages.schedules(engine, schedule)));
  }

  private void connect(Context context) {
    String connector = context.pathParam("name");
    String name = Requests.field(context, "name").strip();
    SourceConfig source =
        new SourceConfig(
            PREFIX + connector, Map.of(ExternalConnectors.CONFIG, config(connector, context)));
    engine.previews().connect(name, source, Requests.field(context, "schedule"), List.of(), caller);
    Html.redirect(context, Link.toConnection(Connections.nameFor(name)) + "/streams?just=asked");
  }

  private void askForChange(Context context) {
    ConnectionStatus connection = engine.statuses().of(context.pathParam("connection"));
    List<ConfigField> fields = savedFields(connection);
    Html.show(context, "connector/change.jte", Map.of("connection", connection, "fields", fields));
  }

  /** No stored secret is carried over, since the other values decide who receives it. */
  private void change(Context context) {
    ConnectionStatus connection = engine.statuses().of(context.pathParam("connection"));
    FormVersion.require(context, FormVersion.of(savedFields(connection)));
    Map<String, String> settings =
        Map.of(
            ExternalConnectors.CONFIG,
            config(connectorOf(connection), context),
            ExternalConnectors.ROTATED,
            "");
    engine
        .connections()
        .editSource(
            connection.connection(), new SourceConfig(connection.source(), settings), caller);
    Html.redirect(
        context,
        Link.toConnection(connection.connection()),
        Flash.done("Saved. The next sync uses it."));
  }

  private List<ConfigField> savedFields(ConnectionStatus connection) {
    return form(connectorOf(connection))
        .fields(
            engine
                .connections()
                .revealSetting(connection.connection(), ExternalConnectors.CONFIG)
                .orElse(""));
  }

  private void showLog(Context context) {
    RunLogs.Log log =
        engine.runLogs().of(context.pathParam("connection"), Requests.id(context, "run"));
    Html.show(context, "connector/log.jte", Map.of("log", log));
  }

  private static String connectorOf(ConnectionStatus connection) {
    if (!connection.source().startsWith(PREFIX)) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "This connection uses no connector that the operator has named.",
          "Change its source under Settings.");
    }
    return connection.source().substring(PREFIX.length());
  }

  private String config(String connector, Context context) {
    return form(connector).config(id -> Requests.field(context, id));
  }

  private ConfigForm form(String connector) {
    return ExternalConnectors.form(
        new Definitions(engine.settings().home()).get(connector), engine.spoolFolder());
  }
}
