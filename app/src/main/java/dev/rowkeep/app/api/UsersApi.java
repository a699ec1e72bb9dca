package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.Tokens;
import dev.rowkeep.engine.manage.user.User;
import io.javalin.http.Context;
import org.jspecify.annotations.Nullable;

/** Users, API tokens and the workspace's settings. */
public final class UsersApi implements RouteGroup {
  private final Engine engine;

  record NewUser(String name, String password, Role role) {}

  record UserChanges(@Nullable String password, @Nullable Role role) {}

  record TokenRequest(String label, Role role) {}

  record WorkspaceSettings(String goal) {}

  public UsersApi(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes
        .get("/api/me", Access.VIEWER)
        .summary("Say whose token or session this is")
        .json(User.class, UsersApi::me);
    routes
        .get("/api/users", Access.ADMIN)
        .summary("List users")
        .list(User.class, context -> engine.users().all());
    routes
        .post("/api/users", Access.ADMIN)
        .summary("Add a user")
        .status(201)
        .json(
            NewUser.class,
            User.class,
            (context, body) -> engine.users().add(body.name(), body.password(), body.role()));
    routes
        .patch("/api/users/{name}", Access.ADMIN)
        .summary("Change a user's role or password; a new password signs them out")
        .json(
            UserChanges.class,
            User.class,
            (context, body) ->
                engine.users().change(context.pathParam("name"), body.role(), body.password()));
    routes
        .delete("/api/users/{name}", Access.ADMIN)
        .summary("Remove a user, with their sessions and tokens")
        .noContent(context -> engine.users().remove(context.pathParam("name")));
    routes
        .get("/api/tokens", Access.ADMIN)
        .summary("List API tokens")
        .list(Tokens.Token.class, context -> engine.tokens().all());
    routes
        .post("/api/tokens", Access.ADMIN)
        .summary("Make an API token, whose secret is shown this once")
        .status(201)
        .json(
            TokenRequest.class,
            Tokens.NewToken.class,
            (context, body) -> engine.tokens().create(body.label(), body.role(), me(context)));
    routes
        .delete("/api/tokens/{id}", Access.ADMIN)
        .summary("Revoke an API token")
        .noContent(context -> engine.tokens().revoke(Requests.id(context, "id")));
    routes
        .get("/api/workspace", Access.VIEWER)
        .summary("Show what the data is wanted for")
        .json(WorkspaceSettings.class, context -> new WorkspaceSettings(engine.workspace().goal()));
    routes
        .put("/api/workspace", Access.ADMIN)
        .summary("Say what the data is wanted for")
        .json(WorkspaceSettings.class, WorkspaceSettings.class, (context, body) -> save(body));
  }

  private WorkspaceSettings save(WorkspaceSettings settings) {
    engine.workspace().setGoal(settings.goal());
    return new WorkspaceSettings(engine.workspace().goal());
  }

  private static User me(Context context) {
    return Visitor.of(context).user().orElseThrow();
  }
}
