package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.ListPage;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.history.ChangeFeed;
import dev.rowkeep.engine.history.Renames;
import dev.rowkeep.engine.history.RunChanges;
import dev.rowkeep.engine.manage.status.RowStories;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What changed in a table, and the ways of taking it back. */
public final class HistoryApi implements RouteGroup {
  private static final String TABLE = Requests.TABLE;

  private final Engine engine;

  /**
   * {@code run} is the held run that was seen; {@code always} also stops holding the table's syncs.
   */
  record Approval(@Nullable Long run, boolean always) {}

  /** Without a run, the one that waits or else the last that changed the table. */
  record WhichRun(@Nullable Long run) {}

  record Rename(String column, String header) {}

  public HistoryApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    registerReads(routes);
    registerDecisions(routes);
  }

  private void registerReads(Routes routes) {
    routes
        .get(TABLE + "/changes", Access.VIEWER)
        .summary("Follow a table: list its changes in order, from a cursor")
        .query(
            "after",
            String.class,
            "The cursor of the last reply, or 'latest'. Without it, every row comes first.")
        .query(
            "limit",
            Long.class,
            "The most changes to send: 1,000 unless given, and at most 10,000.")
        .json(
            ChangeFeed.Batch.class,
            context ->
                engine
                    .changeFeed()
                    .after(
                        Requests.table(context),
                        context.queryParam("after"),
                        Requests.number(context, "limit").orElse(1000L)));
    routes
        .get(TABLE + "/runs", Access.VIEWER)
        .summary("List the runs that changed a table or would have, newest first")
        .paged(
            RunChanges.Entry.class,
            (context, paging) -> {
              RunChanges.Runs runs =
                  engine
                      .runChanges()
                      .runs(Requests.table(context), paging.offset(), paging.limit());
              return new ListPage.Slice<>(runs.entries(), runs.total());
            });
    routes
        .get(TABLE + "/runs/{run}/changes", Access.VIEWER)
        .summary("List the rows that a run changed or, if held or previewed, would change")
        .withPaging()
        .query("change", Change.class, "Only this kind of change.")
        .query("column", String.class, "Only changes in this column.")
        .json(RunChanges.Page.class, this::changes);
    routes
        .get(TABLE + "/rows/{id}/history", Access.VIEWER)
        .summary("Show each value that a row has had")
        .json(
            RowStories.Story.class,
            context ->
                engine.rowStories().byId(Requests.table(context), Requests.id(context, "id")));
    routes
        .get(TABLE + "/history", Access.VIEWER)
        .summary("Show the timeline of each row that has or had a key")
        .query("key", String.class, "The key's value. Repeat it for each key column.")
        .list(
            RowStories.Story.class,
            context ->
                engine.rowStories().byKey(Requests.table(context), context.queryParams("key")));
  }

  private void registerDecisions(Routes routes) {
    routes
        .post(TABLE + "/approve", Access.ADMIN)
        .summary("Apply a held sync; if the source has got worse, the run that this starts is held")
        .query("wait", Boolean.class, "Answer 200 when the run has ended, whatever its outcome.")
        .replies(202, Run.class)
        .replies(200, Run.class)
        .handle(Approval.class, this::approve);
    routes
        .post(TABLE + "/discard", Access.ADMIN)
        .summary("Turn down a held sync")
        .json(
            WhichRun.class,
            Run.class,
            (context, body) -> engine.approvals().discard(Requests.table(context), body.run()));
    routes
        .post(TABLE + "/undo", Access.ADMIN)
        .summary("Return a table to how it was before a run, and pause its schedule")
        .json(
            WhichRun.class,
            Run.class,
            (context, body) -> engine.undos().undo(Requests.table(context), body.run()));
    routes
        .get(TABLE + "/renames", Access.VIEWER)
        .summary("List the columns that the source seems to have renamed")
        .list(
            Renames.Suggestion.class,
            context -> engine.renames().suggestions(Requests.table(context)));
    routes
        .post(TABLE + "/renames", Access.ADMIN)
        .summary("Make a column that vanished follow its new header")
        .json(
            Rename.class,
            Run.class,
            (context, body) ->
                engine.renames().repair(Requests.table(context), body.column(), body.header()));
    routes
        .delete(TABLE + "/renames/{column}", Access.ADMIN)
        .summary("Say that a column was not renamed")
        .noContent(
            context ->
                engine.renames().dismiss(Requests.table(context), context.pathParam("column")));
  }

  private RunChanges.Page changes(Context context) {
    ListPage paging = ListPage.of(context);
    String change = context.queryParam("change");
    RunChanges.Page page =
        engine
            .runChanges()
            .of(
                Requests.table(context),
                new RunChanges.Query(
                    Requests.id(context, "run"),
                    change == null ? null : Slugs.parse(Change.class, change, "change"),
                    context.queryParam("column"),
                    paging.page(),
                    paging.limit()));
    paging.announce(context, page.total());
    return page;
  }

  private void approve(Context context, Approval body) {
    Approvals.Approved approved =
        engine
            .approvals()
            .approve(
                Requests.table(context),
                body.run(),
                body.always() ? Approvals.Reach.ALWAYS : Approvals.Reach.ONCE);
    RunsApi.start(engine, context, approved.connection(), approved.stream(), Set.of());
  }
}
