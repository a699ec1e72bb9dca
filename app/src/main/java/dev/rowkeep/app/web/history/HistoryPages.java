package dev.rowkeep.app.web.history;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.Responses;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.history.RunChanges;
import dev.rowkeep.engine.manage.status.RowStories;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's History tab: its runs, what each changed, and the timeline of a row. */
public final class HistoryPages implements RouteGroup {
  static final String HISTORY = Link.TABLE + "/history";
  static final String RUN = HISTORY + "/{run}";
  public static final int PER_PAGE = 50;

  private final Engine engine;

  public HistoryPages(Engine engine) {
    this.engine = engine;
  }

  public static String toRun(TablePlace table, long run) {
    return table.url() + "/history/" + run;
  }

  public static String toRow(TablePlace table, long id) {
    return table.url() + "/rows/" + id + "/history";
  }

  public static String toExport(TablePlace table, long run) {
    return "/api/tables/%s/%s/export?format=csv&asOf=%d"
        .formatted(
            Responses.escape(table.connection().connection()),
            Responses.escape(table.stream().stream()),
            run);
  }

  public static Tone tone(Change change) {
    return switch (change) {
      case NEW, RETURNED -> Tone.GOOD;
      case UPDATED -> Tone.INFO;
      case ORPHANED -> Tone.WARN;
      case DELETED, PURGED -> Tone.BAD;
      case MOVED, RENUMBERED -> Tone.PLAIN;
    };
  }

  /** Columns with a change on this page come first, so that nobody has to scroll for them. */
  public static List<String> changedFirst(RunChanges.Page page) {
    Set<String> changed =
        page.rows().stream().flatMap(row -> row.changed().stream()).collect(Collectors.toSet());
    return page.columns().stream()
        .sorted(Comparator.comparing(column -> !changed.contains(column)))
        .toList();
  }

  /** A cell of a row's earlier or later state, cut to fit a grid. */
  public static String cell(@Nullable Map<String, @Nullable String> cells, String column) {
    return Words.shorten(
        Objects.requireNonNullElse(cells == null ? null : cells.get(column), ""), 200);
  }

  @Override
  public void register(Routes routes) {
    routes.get(HISTORY, Access.VIEWER).handle(this::runs);
    routes.get(RUN, Access.VIEWER).handle(this::run);
    routes.get(Link.TABLE + "/rows/{row}/history", Access.VIEWER).handle(this::timeline);
  }

  private void runs(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    if (!table.stored(engine).exists()) {
      Html.show(context, "history/none.jte", Map.of("table", table));
      return;
    }
    Link link = Link.of(context);
    String reference = table.reference();
    Map<String, Object> shown = new HashMap<>(Map.of("table", table, "link", link));
    shown.put("runs", engine.runChanges().runs(reference, (link.page() - 1) * PER_PAGE, PER_PAGE));
    shown.put("renames", engine.renames().suggestions(reference));
    shown.put("pages", engine.views().pagesOver(table.stored(engine), null));
    shown.put("rules", engine.retention().rules(reference));
    engine.tableWebhooks().find(reference).ifPresent(webhook -> shown.put("webhook", webhook));
    Html.show(context, "history/runs.jte", shown);
  }

  private void run(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Link link = Link.of(context);
    RunChanges.Query query =
        new RunChanges.Query(
            Requests.id(context, "run"),
            link.get("change").isEmpty()
                ? null
                : Slugs.parse(Change.class, link.get("change"), "change"),
            link.get("column").isEmpty() ? null : link.get("column"),
            link.page(),
            PER_PAGE);
    Html.show(
        context,
        "history/run.jte",
        Map.of(
            "table",
            table,
            "link",
            link,
            "changes",
            engine.runChanges().of(table.reference(), query),
            "pages",
            engine.views().pagesOver(table.stored(engine), null)));
  }

  private void timeline(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    RowStories.Story story =
        engine.rowStories().byId(table.reference(), Requests.id(context, "row"));
    Html.show(context, "history/timeline.jte", Map.of("table", table, "story", story));
  }
}
