package dev.rowkeep.app.web.automation;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.Triggers;
import io.javalin.http.Context;
import java.util.Map;
import java.util.function.Consumer;

/** A connection's tab for its trigger URL. */
public final class AutomationPages implements RouteGroup {
  private static final String TAB = "/automation";

  private final Engine engine;
  private final Site site;

  public AutomationPages(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    String page = Link.CONNECTION + TAB;
    routes.get(page, Access.ADMIN).handle(this::show);
    routes.post(page + "/trigger", Access.ADMIN).handle(this::makeTrigger);
    routes
        .post(page + "/revoke", Access.ADMIN)
        .handle(
            context ->
                change(context, engine.triggers()::revoke, "The trigger URL no longer works."));
  }

  private void show(Context context) {
    String name = context.pathParam("connection");
    Html.show(
        context,
        "automation/connection.jte",
        Map.of(
            "connection",
            engine.statuses().of(name),
            "hasTrigger",
            engine.triggers().exists(name)));
  }

  private void makeTrigger(Context context) {
    String name = context.pathParam("connection");
    String url = site.baseUrl(context) + Triggers.PATH + engine.triggers().create(name);
    Dialogs.showOnce(
        context,
        "Trigger URL",
        url,
        "Anyone who sends a POST to it asks for a sync.",
        Link.toConnection(name) + TAB);
  }

  private static void change(Context context, Consumer<String> action, String done) {
    String name = context.pathParam("connection");
    action.accept(name);
    Html.redirect(context, Link.toConnection(name) + TAB, Flash.done(done));
  }
}
