package dev.rowkeep.app.web.automation;

import dev.rowkeep.app.web.Html;
import io.javalin.http.Context;
import java.util.Map;

/** Answers a form's post with a dialog. */
final class Dialogs {
  private Dialogs() {}

  /** For a secret that Rowkeep has just made; {@code next} is the page to go back to. */
  static void showOnce(Context context, String title, String secret, String help, String next) {
    Html.dialog(
        context,
        "automation/secret.jte",
        Map.of("title", title, "secret", secret, "help", help, "next", next));
  }
}
