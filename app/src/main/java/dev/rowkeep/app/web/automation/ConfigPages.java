package dev.rowkeep.app.web.automation;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.configfile.Configuration;
import io.javalin.http.Context;
import java.util.Map;

/** The settings page that shows the configuration as text, and applies an edited one. */
public final class ConfigPages implements RouteGroup {
  private static final String PAGE = "/settings/configuration";

  private final Engine engine;
  private final Site site;

  public ConfigPages(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get(PAGE, Access.ADMIN)
        .handle(
            context ->
                Html.show(
                    context,
                    "automation/configuration.jte",
                    Map.of("yaml", engine.configuration().export())));
    routes.post(PAGE + "/review", Access.ADMIN).handle(this::review);
    routes
        .post(PAGE, Access.ADMIN)
        .handle(
            context -> Html.redirect(context, PAGE, Flash.done(apply(context, false).sentence())));
  }

  private void review(Context context) {
    Html.dialog(
        context,
        "automation/review.jte",
        Map.of("plan", apply(context, true), "yaml", Requests.field(context, "yaml")));
  }

  private Configuration.Applied apply(Context context, boolean dryRun) {
    return engine.configuration().apply(Requests.field(context, "yaml"), site.caller(), dryRun);
  }
}
