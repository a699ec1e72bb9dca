package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.history.Purges;
import dev.rowkeep.engine.schedule.alert.Channel;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.sync.HistoryRules;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's standing rules and its webhook, and purging its rows and columns. */
public final class UpkeepApi implements RouteGroup {
  private static final String TABLE = Requests.TABLE;

  private final Engine engine;
  private final Caller caller;

  /** Without ids, {@code allOrphans} must be set, which takes deleted rows too. */
  record PurgeRequest(List<Long> ids, boolean allOrphans) {}

  record PolicyEdit(@Nullable Integer keepDays, @Nullable Boolean approveAll) {}

  /** Without a secret, one is made and sent back this once. */
  record Webhook(String address, @Nullable String secret) {}

  public UpkeepApi(Engine engine, Site site) {
    this.engine = engine;
    this.caller = site.caller();
  }

  @Override
  public void register(Routes routes) {
    routes
        .post(TABLE + "/purge", Access.ADMIN)
        .summary("Remove orphans or deleted rows for good, with their history")
        .json(PurgeRequest.class, Purges.Purge.class, this::purge);
    routes
        .post(TABLE + "/columns/{column}/drop", Access.ADMIN)
        .summary("Delete for good a column that the source no longer sends, with its history")
        .json(
            Purges.Dropped.class,
            context -> engine.purges().drop(Requests.table(context), context.pathParam("column")));
    routes
        .post(TABLE + "/missing-columns/drop", Access.ADMIN)
        .summary("Delete for good all columns that the source no longer sends")
        .json(Purges.Dropped.class, context -> engine.purges().drop(Requests.table(context), null));
    routes
        .get(TABLE + "/policy", Access.VIEWER)
        .summary("Show how long a table's history is kept, and whether every sync needs approval")
        .json(HistoryRules.class, context -> engine.retention().rules(Requests.table(context)));
    routes
        .patch(TABLE + "/policy", Access.ADMIN)
        .summary("Set how long a table's history is kept, and whether every sync needs approval")
        .json(
            PolicyEdit.class,
            HistoryRules.class,
            (context, edit) ->
                engine
                    .retention()
                    .set(Requests.table(context), edit.keepDays(), edit.approveAll()));
    routes
        .get(TABLE + "/webhook", Access.ADMIN)
        .summary("List the table's webhook, if it has one")
        .list(
            Channel.class,
            context -> engine.tableWebhooks().find(Requests.table(context)).stream().toList());
    routes
        .put(TABLE + "/webhook", Access.ADMIN)
        .summary("Have each run that changes a table announced by a signed webhook")
        .json(
            Webhook.class,
            Channels.AddedChannel.class,
            (context, body) ->
                engine
                    .tableWebhooks()
                    .set(
                        Requests.table(context),
                        body.address(),
                        Objects.requireNonNullElse(body.secret(), ""),
                        caller));
    routes
        .delete(TABLE + "/webhook", Access.ADMIN)
        .summary("Remove a table's webhook")
        .noContent(context -> engine.tableWebhooks().remove(Requests.table(context)));
  }

  private Purges.Purge purge(Context context, PurgeRequest body) {
    if (body.ids().isEmpty() != body.allOrphans()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "It is not clear which rows to purge.",
          "Give either ids or allOrphans.");
    }
    return engine.purges().purge(Requests.table(context), body.ids());
  }
}
