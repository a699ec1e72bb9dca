package dev.rowkeep.app.server;

import dev.rowkeep.app.remedy.RemedyCommands;
import dev.rowkeep.engine.base.json.Json;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Ways to answer that several features share. */
public final class Responses {
  private Responses() {}

  /** The same JSON as the command line prints. */
  public static void json(Context context, Object value) {
    context
        .contentType(RouteDraft.JSON)
        .result(
            Json.write(value, RemedyCommands.OUTSIDE_A_COMMAND).getBytes(StandardCharsets.UTF_8));
  }

  /** Has a browser save the reply under this name. */
  public static void asDownload(Context context, String fileName) {
    context.header("Content-Disposition", "attachment; filename*=UTF-8''" + escape(fileName));
  }

  /** Makes text one segment of a path, or a value in a query. */
  public static String escape(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
