package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.Subject;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Leads from the names in a problem to the page that it is about. A page's own address has what a
 * problem does not know: a table's SQL name, a column's number, a run.
 */
public final class Finder implements RouteGroup {
  private static final String TABLE = "/find/table";
  private static final String HELD = "/find/held";
  private static final String COLUMN = "/find/column";
  private static final String LOG = "/find/log";
  private static final String TEMPLATE = "/find/template";

  private final Engine engine;

  public Finder(Engine engine) {
    this.engine = engine;
  }

  static @Nullable String table(Subject subject, String tab) {
    return address(Link.to(TABLE).with("tab", tab), subject);
  }

  static @Nullable String held(Subject subject) {
    return address(Link.to(HELD), subject);
  }

  static @Nullable String log(Subject subject) {
    return address(Link.to(LOG), subject);
  }

  static @Nullable String column(Subject subject) {
    return subject.column() == null
        ? null
        : address(Link.to(COLUMN).with("column", subject.column()), subject);
  }

  static @Nullable String template(@Nullable String name, String tab) {
    return name == null ? null : Link.to(TEMPLATE).with("name", name).with("tab", tab).toString();
  }

  private static @Nullable String address(Link link, Subject subject) {
    return subject.connection() == null
        ? null
        : link.with("connection", subject.connection()).with("stream", subject.stream()).toString();
  }

  @Override
  public void register(Routes routes) {
    routes.get(TABLE, Access.VIEWER).handle(context -> toTable(context, table -> tab(context)));
    routes.get(HELD, Access.VIEWER).handle(context -> toTable(context, this::heldRun));
    routes
        .get(COLUMN, Access.ADMIN)
        .handle(
            context ->
                toTable(
                    context,
                    table ->
                        "/columns/"
                            + table
                                .stored(engine)
                                .column(Link.of(context).get("column"))
                                .number()));
    routes.get(LOG, Access.ADMIN).handle(this::toLog);
    routes.get(TEMPLATE, Access.VIEWER).handle(this::toTemplate);
  }

  private void toTable(Context context, Function<TablePlace, String> path) {
    Link link = Link.of(context);
    ConnectionStatus connection = engine.statuses().of(link.get("connection"));
    context.redirect(
        place(connection, link.get("stream"))
            .map(table -> table.url() + path.apply(table))
            .orElse(Link.toConnection(connection.connection())));
  }

  private String heldRun(TablePlace table) {
    return engine
        .approvals()
        .waiting(table.stored(engine))
        .map(run -> "/history/" + run)
        .orElse("");
  }

  private void toLog(Context context) {
    String connection = Link.of(context).get("connection");
    long run =
        engine.syncs().runs(connection, 2).stream()
            .filter(each -> each.endedAt() != null)
            .mapToLong(Run::run)
            .max()
            .orElse(0);
    context.redirect("%s/runs/%d/log".formatted(Link.toConnection(connection), run));
  }

  private void toTemplate(Context context) {
    String name = Link.of(context).get("name");
    String[] table = engine.rendering().templates().get(name).table().split("/", 2);
    context.redirect(
        place(engine.statuses().of(table[0]), table[1]).orElseThrow().url()
            + "/templates/"
            + Responses.escape(name)
            + tab(context));
  }

  private static Optional<TablePlace> place(ConnectionStatus connection, String stream) {
    return connection.streams().stream()
        .filter(each -> each.stream().equals(stream) && Link.hasTablePages(connection))
        .findAny()
        .map(each -> new TablePlace(connection, each));
  }

  private static String tab(Context context) {
    String tab = Link.of(context).get("tab");
    return tab.matches("/[a-z]+") ? tab : "";
  }
}
