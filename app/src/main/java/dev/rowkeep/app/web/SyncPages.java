package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.status.Statuses.ConnectionStatus;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.schedule.Schedule;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Mode;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Starting, following and scheduling syncs, from a connection's page or a table's. */
public final class SyncPages implements RouteGroup {
  /** The choice in the list of schedules that opens a field for any other. */
  public static final String OTHER = "other";

  private final Engine engine;
  private final Caller caller;

  public SyncPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  /** Changes when a sync starts or ends, and so tells an open page that it is out of date. */
  public static String mark(ConnectionStatus connection) {
    RunProgress progress = connection.timing().progress();
    return progress == null ? "after " + connection.lastSync() : mark(progress);
  }

  private static String mark(RunProgress progress) {
    return progress.isRunning() ? "running" : "waiting";
  }

  /** The schedule that a new connection is offered. */
  public static String firstSchedule(Engine engine) {
    boolean isAllowed = engine.schedules().limits().presets().contains(Schedule.DEFAULT);
    return (isAllowed ? Schedule.DEFAULT : Schedule.MANUAL).text();
  }

  /** Each schedule on offer by its text, and the given one even if it is not a usual one. */
  public static Map<String, String> schedules(Engine engine, String current) {
    Map<String, String> options = new LinkedHashMap<>();
    engine.schedules().limits().presets().forEach(each -> options.put(each.text(), each.label()));
    options.putIfAbsent(current, Schedule.parse(current).label());
    return options;
  }

  /** The same for a connection, which is offered the continuous one if it follows a log. */
  private static Map<String, String> schedules(Engine engine, ConnectionStatus connection) {
    Map<String, String> options = new LinkedHashMap<>();
    if (connection.streams().stream().anyMatch(stream -> stream.on() && stream.mode() == Mode.LOG)
        && engine.schedules().limits().objection(Schedule.CONTINUOUS.shortestGap()).isEmpty()) {
      options.put(Schedule.CONTINUOUS.text(), Schedule.CONTINUOUS.label());
    }
    options.putAll(schedules(engine, connection.timing().schedule()));
    options.put(OTHER, "Another interval, or cron…");
    return options;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.CONNECTION + "/progress", Access.VIEWER).handle(this::progress);
    routes.post(Link.CONNECTION + "/sync", Access.ADMIN).handle(this::sync);
    routes.post(Link.CONNECTION + "/cancel", Access.ADMIN).handle(this::cancel);
    routes.post(Link.CONNECTION + "/schedule", Access.ADMIN).handle(this::schedule);
    routes.get(Link.CONNECTION + "/schedule", Access.ADMIN).handle(this::offerSchedules);
    routes.post(Link.CONNECTION + "/pause", Access.ADMIN).handle(this::pause);
    routes
        .get(Link.CONNECTION + "/free", Access.ADMIN)
        .handle(context -> SyncWait.tellIfFree(engine, context));
    routes.post(Link.CONNECTION + "/resume", Access.ADMIN).handle(this::resume);
  }

  private void progress(Context context) {
    String name = context.pathParam("connection");
    String seen = Link.of(context).get("seen");
    Optional<RunProgress> going = engine.scheduler().progress(name);
    if (going.isPresent() && seen.equals(mark(going.get()))) {
      Html.show(context, "sync/bar.jte", Map.of("progress", going.get()));
      return;
    }
    if (!mark(engine.statuses().of(name)).equals(seen)) {
      Html.markStale(context);
    }
    context.status(204);
  }

  private void sync(Context context) {
    String flag = Link.of(context).get("how");
    Set<SyncRequest.Flag> flags =
        switch (flag) {
          case "force" -> Set.of(SyncRequest.Flag.FORCE);
          case "accept" -> Set.of(SyncRequest.Flag.ACCEPT);
          default -> Set.of();
        };
    engine.scheduler().queue(context.pathParam("connection"), context.queryParam("stream"), flags);
    Html.markStale(context);
  }

  private void cancel(Context context) {
    engine.scheduler().cancel(context.pathParam("connection"));
    Html.markStale(context);
  }

  private void offerSchedules(Context context) {
    ConnectionStatus connection = engine.statuses().of(context.pathParam("connection"));
    Html.show(
        context,
        "sync/schedule.jte",
        Map.of("connection", connection, "schedules", schedules(engine, connection)));
  }

  private void schedule(Context context) {
    String name = context.pathParam("connection");
    String chosen = Requests.field(context, "schedule");
    Schedule schedule =
        Schedule.parse(chosen.equals(OTHER) ? Requests.field(context, OTHER) : chosen);
    boolean wasPaused = engine.scheduler().timing(name).paused() != null;
    engine.connections().edit(name, Connections.Edit.NONE.withSchedule(schedule.text()), caller);
    String pause =
        !wasPaused
            ? ""
            : engine.scheduler().timing(name).paused() == null
                ? " That ends the pause."
                : " It is still paused.";
    Html.saved(context, Flash.done("Schedule saved: " + schedule.label() + "." + pause));
  }

  private void pause(Context context) {
    engine.schedules().pause(context.pathParam("connection"), Requests.field(context, "reason"));
    Html.saved(context, Flash.done("Paused."));
  }

  private void resume(Context context) {
    engine.schedules().resume(context.pathParam("connection"));
    Html.saved(context, Flash.done("The schedule runs again."));
  }
}
