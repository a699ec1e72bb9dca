package dev.rowkeep.app.web.account;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The admin's settings: the workspace's goal, users, API tokens and usage. */
public final class SettingsPages implements RouteGroup {
  public static final Map<String, String> ROLES =
      Collections.unmodifiableMap(
          new TreeMap<>(Map.of("viewer", "Viewer", "admin", "Admin")).descendingMap());

  private static final String WORKSPACE = "/settings/workspace";
  private static final String USERS = "/settings/users";
  private static final String TOKENS = "/settings/tokens";

  private final Engine engine;
  private final Site site;

  public SettingsPages(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get(WORKSPACE, Access.ADMIN)
        .handle(
            context ->
                Html.show(
                    context, "account/workspace.jte", Map.of("goal", engine.workspace().goal())));
    routes.post(WORKSPACE, Access.ADMIN).handle(this::saveGoal);
    routes
        .get(USERS, Access.ADMIN)
        .handle(
            context ->
                Html.show(context, "account/users.jte", Map.of("users", engine.users().all())));
    routes.post(USERS, Access.ADMIN).handle(this::addUser);
    routes.post(USERS + "/{name}", Access.ADMIN).handle(this::changeUser);
    routes.post(USERS + "/{name}/remove", Access.ADMIN).handle(this::removeUser);
    routes
        .get("/settings/usage", Access.ADMIN)
        .handle(
            context ->
                Html.show(context, "account/usage.jte", Map.of("report", engine.usage().report())));
    routes.get(TOKENS, Access.ADMIN).handle(context -> showTokens(context, ""));
    routes.post(TOKENS, Access.ADMIN).handle(this::createToken);
    routes.post(TOKENS + "/{id}/revoke", Access.ADMIN).handle(this::revokeToken);
  }

  private void saveGoal(Context context) {
    engine.workspace().setGoal(Requests.field(context, "goal"));
    Html.redirect(context, WORKSPACE, Flash.done("Saved."));
  }

  private void addUser(Context context) {
    User user =
        engine
            .users()
            .add(
                Requests.field(context, "name"),
                Requests.field(context, "password"),
                role(context));
    Html.redirect(context, USERS, Flash.done("Added %s.".formatted(user.name())));
  }

  private void changeUser(Context context) {
    String password = Requests.field(context, "password");
    User user =
        engine
            .users()
            .change(context.pathParam("name"), role(context), password.isEmpty() ? null : password);
    boolean isStillAdmin =
        user.role() == Role.ADMIN
            || !user.name().equals(Visitor.of(context).user().orElseThrow().name());
    Html.redirect(
        context, isStillAdmin ? USERS : "/", Flash.done("Changed %s.".formatted(user.name())));
  }

  private void removeUser(Context context) {
    User user = engine.users().remove(context.pathParam("name"));
    Html.redirect(context, USERS, Flash.done("Removed %s.".formatted(user.name())));
  }

  /** Answers with the page itself: a redirect would have to carry the secret. */
  private void createToken(Context context) {
    User owner = Visitor.of(context).user().orElseThrow();
    String secret =
        engine.tokens().create(Requests.field(context, "label"), role(context), owner).secret();
    context
        .header("HX-Retarget", "#tokens")
        .header("HX-Reselect", "#tokens")
        .header("HX-Reswap", "outerHTML");
    showTokens(context, secret);
  }

  private void revokeToken(Context context) {
    engine.tokens().revoke(Requests.id(context, "id"));
    Html.redirect(context, TOKENS, Flash.done("The token is revoked."));
  }

  private void showTokens(Context context, String newSecret) {
    Html.show(
        context,
        "account/tokens.jte",
        Map.of(
            "tokens", engine.tokens().all(), "secret", newSecret, "base", site.baseUrl(context)));
  }

  private static Role role(Context context) {
    return Slugs.parse(Role.class, Requests.field(context, "role"), "role");
  }
}
