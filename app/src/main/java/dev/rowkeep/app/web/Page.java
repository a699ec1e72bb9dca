package dev.rowkeep.app.web;

import dev.rowkeep.app.server.Visitor;
import dev.rowkeep.engine.manage.user.User;
import io.javalin.http.Context;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What every template is given as {@code page}.
 *
 * @param user the name of whoever is signed in
 */
public record Page(
    String path,
    @Nullable String user,
    boolean admin,
    String csrf,
    @Nullable Flash flash,
    Instant now) {
  static Page of(Context context, @Nullable Flash flash) {
    Visitor visitor = Visitor.of(context);
    return new Page(
        context.path(),
        visitor.user().map(User::name).orElse(null),
        visitor.isAdmin(),
        visitor.csrfToken(),
        flash,
        Instant.now());
  }
}
