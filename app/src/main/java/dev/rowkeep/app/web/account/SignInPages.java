package dev.rowkeep.app.web.account;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.FailureReplies;
import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Routes;
import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.app.web.Flash;
import dev.rowkeep.app.web.Html;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.engine.manage.user.Workspace;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Creating the first admin, signing in and out, and changing one's own password. */
public final class SignInPages implements RouteGroup {
  /** A path on this server. Browsers read a second slash or a backslash as the start of a host. */
  private static final Pattern OWN_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

  private final Engine engine;

  public SignInPages(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void register(Routes routes) {
    routes.get("/setup", Access.ANONYMOUS).handle(this::showSetup);
    routes.post("/setup", Access.ANONYMOUS).handle(this::setUp);
    routes.get(FailureReplies.SIGN_IN_PAGE, Access.ANONYMOUS).handle(this::showSignIn);
    routes.post(FailureReplies.SIGN_IN_PAGE, Access.ANONYMOUS).handle(this::signIn);
    routes.post("/sign-out", Access.VIEWER).handle(this::signOut);
    routes
        .get("/settings/account", Access.VIEWER)
        .handle(context -> Html.show(context, "account/account.jte", Map.of()));
    routes.post("/account/password", Access.VIEWER).handle(this::changePassword);
  }

  private void showSetup(Context context) {
    String code = Objects.requireNonNullElse(context.queryParam("code"), "");
    engine.users().requireSetupCode(code);
    Html.show(context, "account/setup.jte", Map.of("code", code));
  }

  private void setUp(Context context) {
    String goal = Workspace.checkedGoal(Requests.field(context, "goal"));
    User admin =
        engine
            .users()
            .setUp(
                Requests.field(context, "code"),
                Requests.field(context, "name"),
                Requests.field(context, "password"));
    engine.workspace().setGoal(goal);
    Visitor.of(context).signIn(admin);
    Html.redirect(context, "/");
  }

  private void showSignIn(Context context) {
    String next = ownPath(Objects.requireNonNullElse(context.queryParam("next"), ""));
    if (Visitor.of(context).user().isPresent()) {
      Html.redirect(context, next);
    } else {
      Html.show(
          context,
          "account/signIn.jte",
          Map.of("next", next, "hasAdmin", engine.users().hasAdmin()));
    }
  }

  private void signIn(Context context) {
    Visitor visitor = Visitor.of(context);
    String csrf =
        visitor.signIn(
            engine
                .sessions()
                .verify(
                    Requests.field(context, "name"),
                    Requests.field(context, "password"),
                    visitor.address()));
    if (context.formParam("again") == null) {
      Html.redirect(context, ownPath(Requests.field(context, "next")));
    } else {
      context.header("HX-Trigger", Json.write(Map.of("signed-in", csrf)));
    }
  }

  private void signOut(Context context) {
    Visitor.of(context).signOut();
    Html.redirect(context, FailureReplies.SIGN_IN_PAGE);
  }

  private void changePassword(Context context) {
    Visitor visitor = Visitor.of(context);
    String name = visitor.user().orElseThrow().name();
    try {
      engine.sessions().verify(name, Requests.field(context, "current"), visitor.address());
    } catch (RowkeepException e) {
      throw e.problem().code() == ErrorCode.NOT_SIGNED_IN
          ? new RowkeepException(
              ErrorCode.INVALID_ARGUMENT, "That is not your current password.", e.problem().fix())
          : e;
    }
    visitor.signIn(engine.users().change(name, null, Requests.field(context, "password")));
    Html.redirect(
        context,
        "/settings/account",
        Flash.done("Your password is changed, and you are signed out everywhere else."));
  }

  private static String ownPath(String wanted) {
    return OWN_PATH.matcher(wanted).matches() ? wanted : "/";
  }
}
