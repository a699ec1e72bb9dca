package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.manage.advice.Advice;
import dev.rowkeep.engine.sync.usage.Usage;
import org.jspecify.annotations.Nullable;

/** "What should I sync?" and the usage that it counts towards. */
public final class AdviceApi implements RouteGroup {
  private final Engine engine;
  private final Caller caller;

  /** Without a goal, the workspace's is used. */
  record AdviceRequest(@Nullable String goal, boolean noModel) {}

  public AdviceApi(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes
        .post(ConnectionsApi.ONE + "/advice", Access.ADMIN)
        .summary("Say which streams are worth syncing, and how; it changes nothing")
        .json(
            AdviceRequest.class,
            Advice.class,
            (context, body) ->
                engine
                    .advising()
                    .advise(
                        ConnectionsApi.name(context),
                        body.goal(),
                        body.noModel() ? Advice.Adviser.FACTS : Advice.Adviser.MODEL,
                        caller));
    routes
        .get("/api/usage", Access.ADMIN)
        .summary("Count rows synced, renders, model calls and tokens, by month")
        .json(Usage.UsageReport.class, context -> engine.usage().report());
  }
}
