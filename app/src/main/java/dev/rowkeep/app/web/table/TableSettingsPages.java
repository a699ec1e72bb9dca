package dev.rowkeep.app.web.table;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.KeyForm;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.RepeatedKeys;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.app.web.SyncWait;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamRules;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.edit.TableSettings;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's address, shown columns and key. */
public final class TableSettingsPages implements RouteGroup {
  public static final String HIDDEN = "hidden-version";

  private final Engine engine;
  private final Caller caller;

  /** One column's tick; {@code note} is empty for an ordinary column. */
  public record Tick(Column column, boolean on, String note) {}

  public TableSettingsPages(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    routes.get(Link.TABLE + "/settings", Access.ADMIN).handle(this::open);
    routes.post(Link.TABLE + "/settings/fetch", Access.ADMIN).handle(this::fetchColumns);
    routes
        .post(Link.TABLE + "/settings", Access.ADMIN)
        .handle(SyncWait.after(engine, this::update));
    routes.post(Link.TABLE + "/key/choices", Access.ADMIN).handle(this::offerKeys);
    routes.post(Link.TABLE + "/key", Access.ADMIN).handle(this::saveKey);
  }

  private void open(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    List<Tick> ticks =
        table.stored(engine).arranged().stream()
            .map(
                column ->
                    new Tick(column, column.look().visible(), column.isMissing() ? "not sent" : ""))
            .toList();
    SourceForm source = SourceForm.of(table.connection(), engine.sourceKinds());
    Html.show(
        context,
        "table/settings.jte",
        Map.of(
            "table",
            table,
            "source",
            source,
            "ticks",
            ticks,
            "hidden",
            hidden(table.stored(engine))));
  }

  private void fetchColumns(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    TableSettings.Fetched fetched = fetch(table, source(context, table));
    Map<String, Boolean> ticked = ticked(context);
    Map<Integer, Column> unseen = new LinkedHashMap<>();
    fetched.columns().forEach(column -> unseen.put(column.number(), column));
    List<Tick> ticks = new ArrayList<>();
    for (Column column : fetched.table().arranged()) {
      boolean on = ticked.getOrDefault(column.sql(), column.look().visible());
      ticks.add(new Tick(column, on, unseen.remove(column.number()) == null ? "not sent" : ""));
    }
    unseen
        .values()
        .forEach(
            column -> ticks.add(new Tick(column, ticked.getOrDefault(column.sql(), true), "new")));
    List<String> headers = fetched.columns().stream().map(Column::origin).toList();
    Html.show(
        context,
        "table/ticks.jte",
        Map.of("ticks", ticks, "headers", headers, "editable", fetched.table().exists()));
  }

  private void update(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    TableSettings.Update update =
        new TableSettings.Update(
            source(context, table), context.formParams("header"), ticked(context));
    Table before = table.stored(engine);
    FormVersion.require(context, HIDDEN, hidden(before));
    engine
        .tableSettings()
        .update(table.connection().connection(), table.stream().stream(), update, caller);
    Html.redirect(
        context,
        table.url(),
        Flash.done(
            table.stream().detached()
                ? "Updated."
                : "Updated. The source is read again at the next sync.",
            engine.views().notices(before, table.stored(engine))));
  }

  private static String hidden(Table table) {
    return FormVersion.of(
        table.columns().stream()
            .filter(column -> !column.look().visible())
            .map(Column::number)
            .toList());
  }

  private void offerKeys(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    TableSettings.Fetched fetched = fetch(table, null);
    KeyForm key =
        KeyForm.of(fetched.table(), fetched.columns(), fetched.keys(), table.stream().key());
    Html.show(context, "table/key.jte", Map.of("table", table, "key", key));
  }

  private void saveKey(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    String connection = table.connection().connection();
    String stream = table.stream().stream();
    FormVersion.require(context, FormVersion.of(table.stream().key(), table.stream().on()));
    List<String> key = KeyForm.read(context, "");
    if (KeyForm.mayRepeat(context, "")) {
      TableSettings.Fetched fetched =
          engine.tableSettings().fetch(connection, stream, null, key, caller);
      if (RepeatedKeys.asksAbout(
          context, List.of(new RepeatedKeys("", key, fetched.columns(), fetched.repeats())))) {
        return;
      }
    }
    StreamEdit edit = StreamEdit.NONE.only(List.of(stream)).withKey(key);
    StreamRules.Edited edited =
        engine.connections().edit(connection, Connections.Edit.NONE.withStreams(edit), caller);
    if (edited.took() == 0) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, edited.sentence(), "Streams shows what it can take.");
    }
    engine.scheduler().queue(connection, table.stream().stream(), Set.of());
    Html.redirect(context, table.url(), Flash.done("The key is saved."));
  }

  private TableSettings.Fetched fetch(TablePlace table, @Nullable SourceConfig edit) {
    return engine
        .tableSettings()
        .fetch(table.connection().connection(), table.stream().stream(), edit, caller);
  }

  private SourceConfig source(Context context, TablePlace table) {
    return SourceForm.readEdit(context, table.connection(), engine.sourceKinds());
  }

  private static Map<String, Boolean> ticked(Context context) {
    Set<String> shown = Set.copyOf(context.formParams("shown"));
    Map<String, Boolean> ticked = new HashMap<>();
    context.formParams("listed").forEach(column -> ticked.put(column, shown.contains(column)));
    return ticked;
  }
}
