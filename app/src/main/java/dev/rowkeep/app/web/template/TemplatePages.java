package dev.rowkeep.app.web.template;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.app.web.Link;
import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.engine.store.table.Table;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Listing, adding, changing and removing a table's templates. */
public final class TemplatePages implements RouteGroup {
  private static final String TILE_SIZE = "420x420";

  private final Engine engine;
  private final Rendering rendering;
  private final Templates templates;
  private final Caller caller;

  public TemplatePages(Engine engine, Caller caller) {
    this.engine = engine;
    this.rendering = engine.rendering();
    this.templates = rendering.templates();
    this.caller = caller;
  }

  @Override
  public void register(Routes routes) {
    String adding = Link.TABLE + "/new-template/{kind}";
    routes.get(TemplatePlace.LIST, Access.VIEWER).handle(this::list);
    routes.get(adding, Access.ADMIN).handle(this::showNew);
    routes.post(adding, Access.ADMIN).handle(this::add);
    routes.post(adding + "/choices", Access.ADMIN).handle(this::choices);
    routes.get(Link.TABLE + "/sketch", Access.ADMIN).handle(this::galleryTile);
    routes.post(Link.TABLE + "/sketch", Access.ADMIN).handle(this::livePreview);
    routes.get(TemplatePlace.ROUTE + "/edit", Access.ADMIN).handle(this::showEdit);
    routes.post(TemplatePlace.ROUTE + "/edit", Access.ADMIN).handle(this::edit);
    routes.post(TemplatePlace.ROUTE + "/remove", Access.ADMIN).handle(this::remove);
  }

  private void list(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    boolean exists = table.stored(engine).exists();
    List<TemplatePlace> places =
        exists
            ? templates.list(table.reference()).stream()
                .map(each -> new TemplatePlace(table, each))
                .toList()
            : List.of();
    Html.show(
        context,
        "templates/list.jte",
        Map.of(
            "table",
            table,
            "places",
            places,
            "exists",
            exists,
            "renderers",
            rendering.renderers()));
  }

  private void showNew(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    Html.show(
        context,
        "templates/add.jte",
        Map.of("table", table, "form", newForm(context), "stored", table.stored(engine)));
  }

  private void galleryTile(Context context) {
    Map<String, String> settings =
        Map.of(TemplateForm.DESIGN, Link.of(context).get("design"), "size", TILE_SIZE);
    draw(context, null, settings, true);
  }

  private void livePreview(Context context) {
    String name = context.queryParam("template");
    TemplateForm form =
        name == null
            ? new TemplateForm(rendering.renderers().get(TemplateForm.DESIGN), Map.of())
            : TemplateForm.of(rendering, templates.get(name));
    draw(context, name, form.readSettings(context), false);
  }

  private void draw(
      Context context, @Nullable String name, Map<String, String> settings, boolean isTile) {
    String table = TablePlace.of(engine, context).reference();
    Drawing drawing = Drawing.of(() -> rendering.sketches().of(table, name, settings, caller));
    Html.show(context, "templates/drawing.jte", Map.of("drawing", drawing, "isTile", isTile));
  }

  private void choices(Context context) {
    TemplateForm form = newForm(context);
    Map<String, String> choices =
        rendering.renderers().choices(form.renderer().kind(), form.readSettings(context), caller);
    Html.show(context, "templates/choices.jte", Map.of("form", form, "choices", choices));
  }

  private void add(Context context) {
    TablePlace table = TablePlace.of(engine, context);
    String title = Requests.field(context, "name").strip();
    TemplateEdit edit = TemplateEdit.titled(title, newForm(context).readSettings(context));
    Templates.Saved saved =
        templates.add(Templates.nameFor(title), table.reference(), edit, null, caller);
    String next = new TemplatePlace(table, saved.template()).url() + "/edit";
    if (saved.secrets().isEmpty()) {
      Html.redirect(context, next, Flash.done("Added. Now check what fills each variable."));
    } else {
      Html.dialog(
          context, "templates/secrets.jte", Map.of("secrets", saved.secrets(), "next", next));
    }
  }

  private void showEdit(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    Html.show(
        context,
        "templates/edit.jte",
        Map.of(
            "place",
            place,
            "form",
            TemplateForm.of(rendering, place.template()),
            "stored",
            place.table().stored(engine),
            "outputs",
            templates.outputCount(place.name())));
  }

  private void edit(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    TemplateForm form = TemplateForm.of(rendering, place.template());
    FormVersion.require(context, form.version(place.template()));
    Table table = place.table().stored(engine);
    Templates.Saved saved =
        templates.redesign(
            place.name(),
            form.readSettings(context),
            variables -> form.read(context, table, variables),
            caller);
    boolean isBlocked = saved.template().obstacle() != null;
    Html.redirect(context, place.url() + (isBlocked ? "/edit" : ""), Flash.done("Saved."));
  }

  private void remove(Context context) {
    TemplatePlace place = TemplatePlace.of(engine, context);
    templates.remove(place.name());
    Html.redirect(
        context,
        place.table().url() + "/templates",
        Flash.done("Removed " + place.template().title() + "."));
  }

  private TemplateForm newForm(Context context) {
    return new TemplateForm(rendering.renderers().get(context.pathParam("kind")), Map.of());
  }
}
