package dev.rowkeep.app.server;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.Sessions;
import dev.rowkeep.engine.manage.user.User;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who sent a request. The store is asked only when that matters, and then once. */
public final class Visitor {
  public static final String SESSION_COOKIE = "rowkeep_session";

  /** A page sends {@link #csrfToken()} in this form field, or else in {@link #CSRF_HEADER}. */
  public static final String CSRF_FIELD = "csrf";

  public static final String CSRF_HEADER = "X-CSRF-Token";
  private static final String BEARER = "Bearer ";

  private final Context context;
  private final Engine engine;
  private final Site site;
  private boolean isLookedUp;
  private @Nullable User user;

  private Visitor(Context context, Engine engine, Site site) {
    this.context = context;
    this.engine = engine;
    this.site = site;
  }

  static void attach(Context context, Engine engine, Site site) {
    context.attribute(Visitor.class.getName(), new Visitor(context, engine, site));
  }

  public static Visitor of(Context context) {
    return requireNonNull(context.attribute(Visitor.class.getName()));
  }

  public Optional<User> user() {
    if (!isLookedUp) {
      isLookedUp = true;
      Optional<User> found =
          bearerToken().isPresent()
              ? bearerToken().flatMap(token -> engine.tokens().find(token, address()))
              : session().flatMap(engine.sessions()::find);
      user = found.orElse(null);
    }
    return Optional.ofNullable(user);
  }

  public boolean isAdmin() {
    return user().filter(known -> known.role() == Role.ADMIN).isPresent();
  }

  /** What a request that changes something must carry; empty without a session. */
  public String csrfToken() {
    return session().map(Visitor::csrfTokenOf).orElse("");
  }

  public static String csrfTokenOf(String session) {
    return RandomSecrets.digest("csrf " + session);
  }

  /** The client's IP address, looking past trusted proxies. */
  public String address() {
    return site.clientAddress(context);
  }

  /** Replaces any session that this browser has with a new one, and gives its CSRF token. */
  public String signIn(User verified) {
    session().ifPresent(engine.sessions()::signOut);
    String session = engine.sessions().open(verified);
    setCookie(session, Sessions.LIFETIME);
    return csrfTokenOf(session);
  }

  public void signOut() {
    session().ifPresent(engine.sessions()::signOut);
    setCookie("", Duration.ZERO);
  }

  Optional<String> bearerToken() {
    return Optional.ofNullable(context.header("Authorization"))
        .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
        .map(header -> header.substring(BEARER.length()).strip());
  }

  private Optional<String> session() {
    return Optional.ofNullable(context.cookie(SESSION_COOKIE));
  }

  private void setCookie(String value, Duration lifetime) {
    Cookie cookie = new Cookie(SESSION_COOKIE, value, "/", (int) lifetime.toSeconds());
    cookie.setSecure(site.isSecure(context));
    cookie.setHttpOnly(true);
    cookie.setSameSite(SameSite.LAX);
    context.cookie(cookie);
  }
}
