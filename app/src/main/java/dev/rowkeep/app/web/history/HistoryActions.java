package dev.rowkeep.app.web.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.history.Purges;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The buttons of the History tab: preview, approve, discard, undo, repair, purge and its settings.
 */
public final class HistoryActions implements RouteGroup {
  private final Engine engine;
  private final Caller caller;

  public HistoryActions(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    Map<String, BiConsumer<Context, TablePlace>> actions = new LinkedHashMap<>();
    actions.put(Link.TABLE + "/preview", this::preview);
    actions.put(
        HistoryPages.RUN + "/approve",
        (context, table) -> approve(context, table, Approvals.Reach.ONCE));
    actions.put(
        HistoryPages.RUN + "/allow",
        (context, table) -> approve(context, table, Approvals.Reach.ALWAYS));
    actions.put(HistoryPages.RUN + "/discard", this::discard);
    actions.put(HistoryPages.RUN + "/undo", this::undo);
    actions.put(Link.TABLE + "/renames", this::repair);
    actions.put(Link.TABLE + "/renames/dismiss", this::dismiss);
    actions.put(Link.TABLE + "/purge", (context, table) -> purge(context, table, List.of()));
    actions.put(
        Link.TABLE + "/rows/{row}/purge",
        (context, table) -> purge(context, table, List.of(Requests.id(context, "row"))));
    actions.put(Link.TABLE + "/policy", this::savePolicy);
    actions.put(Link.TABLE + "/webhook", this::saveWebhook);
    actions.put(Link.TABLE + "/webhook/remove", this::removeWebhook);
    actions.forEach(
        (path, action) ->
            routes
                .post(path, Access.ADMIN)
                .handle(
                    SyncWait.after(
                        engine,
                        context -> action.accept(context, TablePlace.of(engine, context)))));
  }

  private void preview(Context context, TablePlace table) {
    long run =
        engine
            .scheduler()
            .queue(
                table.connection().connection(),
                table.stream().stream(),
                Set.of(SyncRequest.Flag.DRY_RUN));
    engine.scheduler().await(run);
    Html.redirect(context, HistoryPages.toRun(table, run));
  }

  private void approve(Context context, TablePlace table, Approvals.Reach reach) {
    Approvals.Approved approved =
        engine.approvals().approve(table.reference(), Requests.id(context, "run"), reach);
    engine.scheduler().queue(approved.connection(), approved.stream(), Set.of());
    Html.redirect(
        context,
        table.url(),
        Flash.done(
            reach == Approvals.Reach.ALWAYS
                ? "Approved. This table's syncs are no longer held."
                : "Approved. If the source has got worse since, you are asked again."));
  }

  private void discard(Context context, TablePlace table) {
    report(
        context, table, engine.approvals().discard(table.reference(), Requests.id(context, "run")));
  }

  private void undo(Context context, TablePlace table) {
    report(context, table, engine.undos().undo(table.reference(), Requests.id(context, "run")));
  }

  private void repair(Context context, TablePlace table) {
    report(
        context,
        table,
        engine
            .renames()
            .repair(
                table.reference(),
                Requests.field(context, "column"),
                Requests.field(context, "header")));
  }

  private void dismiss(Context context, TablePlace table) {
    engine.renames().dismiss(table.reference(), Requests.field(context, "column"));
    Html.redirect(context, table.url(), Flash.done("They stay two columns."));
  }

  private void purge(Context context, TablePlace table, List<Long> ids) {
    Purges.Purge purge = engine.purges().purge(table.reference(), ids);
    Html.redirect(
        context,
        table.url() + "/history",
        Flash.done("Removed %s.".formatted(purge.phrase()), purge.warnings()));
  }

  private void savePolicy(Context context, TablePlace table) {
    String days = Requests.field(context, "days").strip();
    if (!days.matches("\\d{1,9}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a number of days.".formatted(Words.quote(days)),
          "Give a whole number, such as 90.");
    }
    FormVersion.require(
        context,
        FormVersion.of(engine.retention().rules(table.reference()), table.stream().guard()));
    engine
        .retention()
        .set(
            table.reference(),
            Integer.valueOf(days),
            context.formParam("approve-all") != null,
            context.formParam("guard") != null);
    Html.redirect(context, table.url() + "/history", Flash.done("Saved."));
  }

  private void saveWebhook(Context context, TablePlace table) {
    Channels.AddedChannel added =
        engine
            .tableWebhooks()
            .set(table.reference(), Requests.field(context, "address"), "", caller);
    Html.show(
        context,
        "history/secret.jte",
        Map.of("table", table, "secret", requireNonNull(added.secret())));
  }

  private void removeWebhook(Context context, TablePlace table) {
    engine.tableWebhooks().remove(table.reference());
    Html.redirect(context, table.url() + "/history", Flash.done("The webhook is removed."));
  }

  private static void report(Context context, TablePlace table, Run run) {
    String notice =
        run.streams().get(0).warnings().stream()
            .filter(warning -> !warning.code().equals("column-missing"))
            .map(Warning::message)
            .collect(joining(" "));
    Html.redirect(context, table.url(), Flash.done(notice));
  }
}
