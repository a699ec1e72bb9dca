package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.Timing;
import dev.rowkeep.engine.schedule.Triggers;
import io.javalin.http.Context;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pausing, and trigger URLs. */
public final class SchedulesApi implements RouteGroup {
  private static final String CONNECTION = "/api/connections/{name}";

  /** {@code reason} is what the connection's status says meanwhile. */
  public record Pause(@Nullable String reason) {}

  /** It is given out only once. */
  public record TriggerUrl(String url) {}

  private final Engine engine;
  private final Site site;

  public SchedulesApi(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .put(CONNECTION + "/pause", Access.ADMIN)
        .summary("Pause a connection's scheduled and triggered syncs")
        .json(Pause.class, Timing.class, this::pause);
    routes
        .delete(CONNECTION + "/pause", Access.ADMIN)
        .summary("Resume a paused connection")
        .noContent(context -> engine.schedules().resume(context.pathParam("name")));
    routes
        .post(CONNECTION + "/trigger", Access.ADMIN)
        .summary("Make a trigger URL, in place of any earlier one")
        .status(201)
        .json(
            TriggerUrl.class,
            context ->
                new TriggerUrl(
                    site.baseUrl(context)
                        + Triggers.PATH
                        + engine.triggers().create(context.pathParam("name"))));
    routes
        .delete(CONNECTION + "/trigger", Access.ADMIN)
        .summary("Revoke a connection's trigger URL")
        .noContent(context -> engine.triggers().revoke(context.pathParam("name")));
    routes
        .post(Triggers.PATH + "{token}", Access.ANONYMOUS)
        .summary("Ask for a sync; calls that come close together share one run")
        .status(202)
        .json(
            Triggers.Triggered.class,
            context -> engine.triggers().fire(context.pathParam("token")));
  }

  private Timing pause(Context context, Pause body) {
    engine
        .schedules()
        .pause(context.pathParam("name"), Objects.requireNonNullElse(body.reason(), ""));
    return engine.scheduler().timing(context.pathParam("name"));
  }
}
