package dev.rowkeep.app.web.automation;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Target;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.Map;
import java.util.stream.Stream;

/** The settings page for alert channels. */
public final class AlertPages implements RouteGroup {
  private static final String PAGE = "/settings/alerts";

  private final Channels channels;
  private final Site site;

  public AlertPages(Engine engine, Site site) {
    this.channels = engine.alertChannels();
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get(PAGE, Access.ADMIN)
        .handle(
            context ->
                Html.show(context, "automation/alerts.jte", Map.of("channels", channels.list())));
    routes.post(PAGE, Access.ADMIN).handle(this::add);
    routes.post(PAGE + "/{name}/test", Access.ADMIN).handle(this::test);
    routes.post(PAGE + "/{name}/remove", Access.ADMIN).handle(this::remove);
  }

  private void add(Context context) {
    String name = Requests.field(context, "name").strip();
    Target.Kind kind =
        Slugs.parse(Target.Kind.class, Requests.field(context, "kind"), "kind of channel");
    String address = Requests.field(context, "address").strip();
    Target target =
        new Target(
            kind,
            kind == Target.Kind.EMAIL
                ? mailServer(address, Requests.field(context, "user").strip())
                : address,
            Requests.field(context, "secret"),
            Requests.field(context, "from").strip(),
            Stream.of(Requests.field(context, "to").split("[,;]", -1))
                .map(String::strip)
                .filter(each -> !each.isEmpty())
                .toList());
    String secret = channels.add(name, target, site.caller()).secret();
    if (secret == null) {
      Html.redirect(context, PAGE, Flash.done("Added %s.".formatted(name)));
    } else {
      Dialogs.showOnce(
          context,
          "Signing secret",
          secret,
          "Give it to the receiver, to check that alerts come from Rowkeep.",
          PAGE);
    }
  }

  private static String mailServer(String server, String user) {
    if (server.contains("://")) {
      return server;
    }
    return (server.endsWith(":465") ? "smtps://" : "smtp://")
        + (user.isEmpty() ? "" : Responses.escape(user) + "@")
        + server;
  }

  private void test(Context context) {
    String name = context.pathParam("name");
    try {
      channels.test(name);
      Html.redirect(context, PAGE, Flash.done("%s took the test alert.".formatted(name)));
    } catch (RowkeepException e) {
      Html.redirect(context, PAGE, new Flash(Tone.BAD, e.problem().message()));
    }
  }

  private void remove(Context context) {
    channels.remove(context.pathParam("name"));
    Html.redirect(context, PAGE, Flash.done("Removed %s.".formatted(context.pathParam("name"))));
  }
}
