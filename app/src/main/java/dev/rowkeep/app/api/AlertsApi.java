package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.alert.Channel;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Target;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Alert channels over HTTP. */
public final class AlertsApi implements RouteGroup {
  /** {@code secret} is the mail server's password, or a signing secret if none is to be made. */
  public record NewChannel(
      String name,
      Target.Kind kind,
      String address,
      @Nullable String secret,
      @Nullable String from,
      List<String> to) {
    Target target() {
      return new Target(
          kind,
          address,
          Objects.requireNonNullElse(secret, ""),
          Objects.requireNonNullElse(from, ""),
          to);
    }
  }

  private final Channels channels;
  private final Site site;

  public AlertsApi(Engine engine, Site site) {
    this.channels = engine.alertChannels();
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/alerts", Access.ADMIN)
        .summary("List alert channels")
        .list(Channel.class, context -> channels.list());
    routes
        .post("/api/alerts", Access.ADMIN)
        .summary("Add an alert channel")
        .status(201)
        .json(
            NewChannel.class,
            Channels.AddedChannel.class,
            (context, body) -> channels.add(body.name(), body.target(), site.caller()));
    routes
        .post("/api/alerts/{name}/test", Access.ADMIN)
        .summary("Send a test alert")
        .noContent(context -> channels.test(context.pathParam("name")));
    routes
        .delete("/api/alerts/{name}", Access.ADMIN)
        .summary("Remove an alert channel")
        .noContent(context -> channels.remove(context.pathParam("name")));
  }
}
