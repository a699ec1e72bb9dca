package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.ListPage;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.RunLogs;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Starting, following and cancelling syncs. */
public final class RunsApi implements RouteGroup {
  private static final Map<String, Flag> FLAGS =
      Map.of("dryRun", Flag.DRY_RUN, "accept", Flag.ACCEPT, "force", Flag.FORCE);

  private final Engine engine;

  /** {@code progress} is null when nothing is queued or running. */
  record Activity(@Nullable RunProgress progress) {}

  /** The runs that were told to stop. */
  record Cancelled(List<Long> runs) {}

  public RunsApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes
        .post(ConnectionsApi.ONE + "/sync", Access.ADMIN)
        .summary("Start a sync")
        .query("wait", Boolean.class, "Answer 200 when it has ended, whatever its outcome.")
        .query("stream", String.class, "Sync only this stream.")
        .query("dryRun", Boolean.class, "Write nothing, and report what would change.")
        .query("accept", Boolean.class, "Apply a sync that the guard would hold.")
        .query("force", Boolean.class, "Read from the start and compare every cell.")
        .replies(202, Run.class)
        .replies(200, Run.class)
        .handle(this::sync);
    routes
        .get(ConnectionsApi.ONE + "/runs", Access.VIEWER)
        .summary("List a connection's runs, newest first")
        .paged(Run.class, this::runs);
    routes
        .get(ConnectionsApi.ONE + "/runs/{run}/log", Access.ADMIN)
        .summary("Show what an external connector printed during a run")
        .json(
            RunLogs.Log.class,
            context ->
                engine.runLogs().of(ConnectionsApi.name(context), Requests.id(context, "run")));
    routes
        .get(ConnectionsApi.ONE + "/progress", Access.VIEWER)
        .summary("Say how far a connection's running or queued sync is")
        .json(
            Activity.class,
            context ->
                new Activity(
                    engine.scheduler().progress(ConnectionsApi.name(context)).orElse(null)));
    routes
        .post(ConnectionsApi.ONE + "/cancel", Access.ADMIN)
        .summary("Cancel a connection's running and queued syncs")
        .json(
            Cancelled.class,
            context -> new Cancelled(engine.scheduler().cancel(ConnectionsApi.name(context))));
    routes
        .get("/api/runs/{run}", Access.VIEWER)
        .summary("Show a run; it has no endedAt while it is queued or running")
        .query("wait", Boolean.class, "Answer when it has ended.")
        .json(
            Run.class,
            context -> find(engine, Requests.id(context, "run"), Requests.flag(context, "wait")));
    routes
        .post("/api/runs/{run}/cancel", Access.ADMIN)
        .summary("Cancel one run")
        .json(Cancelled.class, this::cancel);
  }

  private void sync(Context context) {
    Set<Flag> flags =
        FLAGS.keySet().stream()
            .filter(name -> Requests.flag(context, name))
            .map(FLAGS::get)
            .collect(Collectors.toSet());
    start(engine, context, ConnectionsApi.name(context), context.queryParam("stream"), flags);
  }

  /** Queues a sync and answers with its run: at once, or with "wait" when it has ended. */
  static void start(
      Engine engine, Context context, String connection, @Nullable String stream, Set<Flag> flags) {
    boolean waits = Requests.flag(context, "wait");
    long run = engine.scheduler().queue(connection, stream, flags);
    context.header("Location", "/api/runs/" + run).status(waits ? 200 : 202);
    Responses.json(context, find(engine, run, waits));
  }

  private static Run find(Engine engine, long run, boolean waits) {
    return waits ? engine.scheduler().await(run) : engine.scheduler().run(run);
  }

  private ListPage.Slice<Run> runs(Context context, ListPage paging) {
    String name = ConnectionsApi.name(context);
    return new ListPage.Slice<>(
        engine.syncs().runs(name, paging.offset(), paging.limit()), engine.syncs().countRuns(name));
  }

  private Cancelled cancel(Context context) {
    long run = engine.scheduler().run(Requests.id(context, "run")).run();
    return new Cancelled(engine.scheduler().cancel(run) ? List.of(run) : List.of());
  }
}
