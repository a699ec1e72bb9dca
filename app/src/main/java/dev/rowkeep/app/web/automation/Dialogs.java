package dev.rowkeep.app.web.automation;

import dev.rowkeep.app.web.Html;
import io.javalin.http.Context;
import java.util.Map;

/** Answers a form's post with a dialog. */
final class Dialogs {
  private Dialogs() {}

  static void show(Context context, String template, Map<String, ?> parameters) {
    context.header("HX-Retarget", "#dialog").header("HX-Reswap", "innerHTML");
    Html.show(context, template, parameters);
  }

  /** For a secret that Rowkeep has just made; {@code next} is the page to go back to. */
  static void showOnce(Context context, String title, String secret, String help, String next) {
    show(
        context,
        "automation/secret.jte",
        Map.of("title", title, "secret", secret, "help", help, "next", next));
  }
}
