package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Renderers;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Renderer;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** Templates, and the renderers that they can use. */
public final class TemplatesApi implements RouteGroup {
  static final String TEMPLATE = "/api/templates/{name}";

  private final Rendering rendering;
  private final Caller caller;

  /** A kind of template. The setting named like {@code kind} chooses it. */
  public record RendererInfo(String kind, String title, boolean billed, List<Setting> settings) {}

  /** {@code table} is CONNECTION/STREAM. */
  public record NewTemplate(String name, String table, TemplateEdit template) {}

  /** What a renderer needs to ask its service. */
  public record ServiceSettings(Map<String, String> settings) {}

  /** Labels, by the value that the renderer's main setting takes. */
  public record ServiceTemplates(Map<String, String> templates) {}

  public TemplatesApi(Engine engine, Site site) {
    this.rendering = engine.rendering();
    this.caller = site.caller();
  }

  @Override
  public void register(Routes routes) {
    Templates templates = rendering.templates();
    routes
        .get("/api/renderers", Access.VIEWER)
        .summary("List the kinds of template that can be added over HTTP")
        .list(RendererInfo.class, context -> renderers());
    routes
        .post("/api/renderers/{kind}/templates", Access.ADMIN)
        .summary("List the templates that a renderer's service has")
        .json(
            ServiceSettings.class,
            ServiceTemplates.class,
            (context, body) ->
                new ServiceTemplates(
                    rendering
                        .renderers()
                        .choices(context.pathParam("kind"), body.settings(), caller)));
    routes
        .get("/api/templates", Access.VIEWER)
        .summary("List templates")
        .query("table", String.class, "Only those of this CONNECTION/STREAM.")
        .list(TemplateInfo.class, context -> templates.list(context.queryParam("table")));
    routes
        .post("/api/templates", Access.ADMIN)
        .summary("Add a template; a secret that is made for it is in this reply only")
        .status(201)
        .json(
            NewTemplate.class,
            Templates.Saved.class,
            (context, body) ->
                templates.add(body.name(), body.table(), body.template(), null, caller));
    routes
        .get(TEMPLATE, Access.VIEWER)
        .summary("Show a template")
        .json(TemplateInfo.class, context -> templates.get(name(context)));
    routes
        .patch(TEMPLATE, Access.ADMIN)
        .summary("Change a template; what is left out stays")
        .json(
            TemplateEdit.class,
            Templates.Saved.class,
            (context, edit) -> templates.edit(name(context), edit, null, caller));
    routes
        .delete(TEMPLATE, Access.ADMIN)
        .summary("Remove a template with its renders and outputs")
        .noContent(context -> templates.remove(name(context)));
    routes
        .put(TEMPLATE + "/left-out/{row}", Access.ADMIN)
        .summary("Take a row out, by its _rk_id")
        .noContent(context -> templates.leaveOut(name(context), Requests.id(context, "row")));
    routes
        .delete(TEMPLATE + "/left-out/{row}", Access.ADMIN)
        .summary("Put a row back")
        .noContent(context -> templates.putBack(name(context), Requests.id(context, "row")));
  }

  static String name(Context context) {
    return context.pathParam("name");
  }

  private List<RendererInfo> renderers() {
    return rendering.renderers().offered().stream()
        .map(
            each ->
                new RendererInfo(
                    each.kind(),
                    each.title(),
                    each.traits().contains(Renderer.Trait.BILLED),
                    Renderers.offeredSettings(each)))
        .toList();
  }
}
