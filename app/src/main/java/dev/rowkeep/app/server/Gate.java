package dev.rowkeep.app.server;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.util.List;
import java.util.Map;

/** The checks that every request passes before its handler runs. */
final class Gate {
  static final long MAX_BODY = 2 << 20;

  /** A route that needs other headers, such as one meant for frames, sets them again. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
              + " font-src 'self'; media-src 'self'; connect-src 'self'; frame-src 'self';"
              + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final Engine engine;
  private final Site site;
  private final long maxUpload;

  Gate(Engine engine, Site site) {
    this.engine = engine;
    this.site = site;
    this.maxUpload = engine.settings().bytes(Option.MAX_UPLOAD);
  }

  static boolean onlyReads(Context context) {
    return context.method().equals(HandlerType.GET) || context.method().equals(HandlerType.HEAD);
  }

  /** For every request, whether or not it has a route. */
  void receive(Context context) {
    Visitor.attach(context, engine, site);
    HEADERS.forEach(context::header);
    if (site.isSecure(context)) {
      context.header("Strict-Transport-Security", "max-age=31536000");
    }
    String host = context.host();
    if (host != null && !site.answersTo(host)) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "This server does not answer to the name %s.".formatted(Words.quote(host)),
          "Its operator can set %s or %s."
              .formatted(Option.PUBLIC_URL.variable(), Option.HOST_NAMES.variable()));
    }
  }

  void admit(Route route, Context context) {
    Visitor visitor = Visitor.of(context);
    if (route.access() != Access.ANONYMOUS) {
      requireRole(route, visitor);
    }
    if (!onlyReads(context)) {
      requireSize(route, context);
      // No browser adds a bearer token by itself, so another site cannot make it send one.
      if (visitor.bearerToken().isEmpty() && isForged(route, context, visitor)) {
        throw new RowkeepException(
            ErrorCode.FORBIDDEN,
            "This request did not come from a current page of Rowkeep.",
            "Reload the page and try again.");
      }
    }
    if (route.isApi()) {
      requireKnownParameters(route, context);
    }
  }

  private static void requireRole(Route route, Visitor visitor) {
    User user =
        visitor
            .user()
            .orElseThrow(
                () ->
                    new RowkeepException(
                        ErrorCode.NOT_SIGNED_IN,
                        "This needs a valid token or session.",
                        "Send 'Authorization: Bearer TOKEN', or sign in."));
    if (!route.access().admits(user.role())) {
      throw new RowkeepException(
          ErrorCode.FORBIDDEN,
          "Only an admin can do this.",
          "Ask an admin to do it, or to change your role.");
    }
  }

  private void requireSize(Route route, Context context) {
    long length = context.req().getContentLengthLong();
    if (route.isUpload() && length > maxUpload) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The file is larger than the %s that this server takes."
              .formatted(engine.settings().text(Option.MAX_UPLOAD)),
          "Its operator can raise %s.".formatted(Option.MAX_UPLOAD.variable()));
    }
    // A multipart body of unknown length would be read up to the limit for uploads.
    if (!route.isUpload() && (length > MAX_BODY || (length < 0 && context.isMultipart()))) {
      throw new HttpResponseException(413);
    }
  }

  private boolean isForged(Route route, Context context, Visitor visitor) {
    if (isFromAnotherSite(context)) {
      return true;
    }
    if (route.access() == Access.ANONYMOUS) {
      return false;
    }
    String header = context.header(Visitor.CSRF_HEADER);
    return !RandomSecrets.same(
        header == null ? Requests.field(context, Visitor.CSRF_FIELD) : header, visitor.csrfToken());
  }

  /** Browsers send Sec-Fetch-Site only to HTTPS and loopback, and Origin everywhere. */
  private boolean isFromAnotherSite(Context context) {
    String relation = context.header("Sec-Fetch-Site");
    if (relation != null) {
      return !relation.equals("same-origin") && !relation.equals("none");
    }
    String origin = context.header("Origin");
    return origin != null
        && !origin.endsWith("://" + context.host())
        && !origin.equals(site.baseUrl(context));
  }

  /** A mistyped {@code dryRun} must not run a real sync. */
  private static void requireKnownParameters(Route route, Context context) {
    List<String> known = route.parameters().stream().map(Route.Parameter::name).toList();
    for (String name : context.queryParamMap().keySet()) {
      if (!name.isEmpty() && !known.contains(name)) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "%s has no parameter %s.".formatted(route, Words.quote(name)),
            known.isEmpty() ? "Leave it out." : "It takes %s.".formatted(Words.and(known)));
      }
    }
  }
}
