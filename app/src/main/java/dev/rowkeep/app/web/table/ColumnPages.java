package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.HangUps;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.GridView;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.RuleFields;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.edit.ColumnTreatments;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.query.ColumnSummary;
import dev.rowkeep.engine.read.cell.DateOrder;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The menu of a column: rename, retype, move, hide, exclude and hash. */
public final class ColumnPages implements RouteGroup {
  private static final String COLUMN = Link.TABLE + "/columns/{column}";

  private final Engine engine;

  public ColumnPages(Engine engine) {
    this.engine = engine;
  }

  public static Map<String, String> types() {
    Map<String, String> options = new LinkedHashMap<>();
    Stream.of(ColumnType.values()).forEach(type -> options.put(Slugs.of(type), Labels.type(type)));
    return options;
  }

  /** Where a column can go, by the name of the one to follow; it starts on staying. */
  public static Map<String, String> places(Table table, Column moved) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("stay", "Where it is");
    options.put("after:", "First");
    table.visible().stream()
        .filter(column -> !column.equals(moved))
        .forEach(column -> options.put("after:" + column.name(), "After " + column.name()));
    return options;
  }

  @Override
  public void register(Routes routes) {
    routes.get(COLUMN, Access.VIEWER).handle(this::open);
    routes.get(COLUMN + "/summary", Access.VIEWER).handle(this::summarise);
    routes.post(COLUMN + "/move", Access.ADMIN).handle(SyncWait.after(engine, this::move));
    routes.post(COLUMN, Access.ADMIN).handle(SyncWait.after(engine, this::save));
    routes.post(COLUMN + "/hide", Access.ADMIN).handle(SyncWait.after(engine, this::hide));
    routes.post(COLUMN + "/dismiss", Access.ADMIN).handle(SyncWait.after(engine, this::dismiss));
    for (Treatment treatment : Treatment.values()) {
      routes
          .post(COLUMN + "/" + Slugs.of(treatment), Access.ADMIN)
          .handle(SyncWait.after(engine, context -> treat(context, treatment)));
    }
  }

  private void open(Context context) {
    Target target = Target.of(engine, context);
    Html.show(
        context,
        "table/column.jte",
        Map.of(
            "link",
            Link.of(context),
            "table",
            target.place(),
            "stored",
            target.table(),
            "column",
            target.column(),
            "hashed",
            StreamChoice.named(
                        engine.connections().streams(context.pathParam("connection")),
                        target.place().stream().stream())
                    .privacy()
                    .of(target.column())
                == Treatment.HASH,
            "pages",
            engine.views().pagesOver(target.table(), target.column())));
  }

  /** Of what the form shows, as {@link FormVersion} takes it. */
  public static String version(Column column) {
    return FormVersion.of(column.name(), column.format().type());
  }

  private void summarise(Context context) {
    Target target = Target.of(engine, context);
    Link grid = new Link(target.place().url(), Link.of(context).parameters());
    ColumnSummary summary =
        HangUps.watchDuring(
            context,
            () ->
                engine
                    .grids()
                    .summary(
                        target.place().reference(),
                        target.column().name(),
                        table -> GridView.query(grid, table)));
    Html.show(
        context,
        "table/summary.jte",
        Map.of("summary", summary, "column", target.column(), "grid", grid));
  }

  private void move(Context context) {
    Target target = Target.of(engine, context);
    String after = Requests.field(context, "after");
    edit(
        target,
        Columns.Edit.NONE.withAfter(
            after.isEmpty() ? "" : RuleFields.columnName(target.table(), after)));
    Html.markStale(context);
  }

  private void save(Context context) {
    Target target = Target.of(engine, context);
    FormVersion.require(context, version(target.column()));
    ColumnType type = choice(context, "type", ColumnType.class);
    String place = Requests.field(context, "place");
    Columns.Edited edited =
        edit(
            target,
            Columns.Edit.NONE
                .withName(Requests.field(context, "name"))
                // Saving an inferred type again would stop it from widening.
                .withType(type == target.column().format().type() ? null : type)
                .withDateOrder(choice(context, "date-order", DateOrder.class))
                .withDecimalMark(choice(context, "decimal-mark", DecimalMark.class))
                .withAfter(place.startsWith("after:") ? place.substring("after:".length()) : null));
    Html.saved(
        context,
        Flash.done("Saved %s.".formatted(Words.quote(edited.column().name())), edited.warnings()));
  }

  private void hide(Context context) {
    Target target = Target.of(engine, context);
    Columns.Edited edited = edit(target, Columns.Edit.NONE.withVisible(false));
    Html.saved(
        context,
        Flash.done(
            "%s is hidden. Settings can show it again."
                .formatted(Words.quote(target.column().name())),
            edited.warnings()));
  }

  private void treat(Context context, Treatment treatment) {
    Target target = Target.of(engine, context);
    ColumnTreatments.Treated treated =
        engine
            .columnTreatments()
            .apply(target.place().reference(), target.column().name(), treatment);
    Html.saved(context, Flash.done(treated.sentence(), treated.warnings()));
  }

  private void dismiss(Context context) {
    edit(Target.of(engine, context), Columns.Edit.NONE.withDismiss(true));
    Html.markStale(context);
  }

  private Columns.Edited edit(Target target, Columns.Edit edit) {
    return engine.columns().edit(target.place().reference(), target.column().name(), edit);
  }

  private static <E extends Enum<E>> @Nullable E choice(
      Context context, String field, Class<E> type) {
    String text = Requests.field(context, field);
    return text.isEmpty() ? null : Slugs.parse(type, text, field);
  }

  /** The column that a path names by its number, which no rename changes. */
  record Target(TablePlace place, Table table, Column column) {
    static Target of(Engine engine, Context context) {
      TablePlace place = TablePlace.of(engine, context);
      Table table = place.stored(engine);
      long number = Requests.id(context, "column");
      return table.columns().stream()
          .filter(column -> column.number() == number)
          .findAny()
          .map(column -> new Target(place, table, column))
          .orElseThrow(
              () ->
                  new RowkeepException(
                      ErrorCode.NOT_FOUND, "That column is no longer there.", "Reload the page."));
    }
  }
}
