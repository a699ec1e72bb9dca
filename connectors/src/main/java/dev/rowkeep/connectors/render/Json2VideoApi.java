package dev.rowkeep.connectors.render;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** JSON2Video's API, and what its unusual statuses mean. */
final class Json2VideoApi {
  /** A bad key and spent credit share status 400 with a bad request. */
  private static final Pattern ABOUT_THE_ACCOUNT = Pattern.compile("(?i)api.?key|credit|quota");

  private final Http http;
  private final String address;
  private final String key;

  Json2VideoApi(Http http, String address, String key) {
    this.http = http;
    this.address = address;
    this.key = key;
  }

  static String encode(String value) {
    return URLEncoder.encode(value, StandardCharsets.UTF_8);
  }

  JsonNode get(String path, Progress progress) {
    Http.Reply reply = ask(path, progress);
    if (!reply.isSuccess() || !Replies.json(reply).isObject()) {
      throw failure(reply);
    }
    return Replies.json(reply);
  }

  Http.Reply ask(String path, Progress progress) {
    return send(Http.Request.get(address + path), progress);
  }

  /** Sent once: each call that arrives is billed. */
  Http.Reply submit(JsonNode movie, Progress progress) {
    Http.Body body = Http.Body.of(movie.toString());
    return send(
        Http.Request.post(address + "movies", "application/json", body).withoutRedirects(),
        progress);
  }

  /** Without the key, since videos are kept on another host. */
  Http.Reply download(String url, Path target, Progress progress) {
    return http.download(Http.Request.get(url), target, progress);
  }

  boolean stopsEveryRow(Http.Reply reply) {
    return reply.status() == 400
        ? ABOUT_THE_ACCOUNT.matcher(reply.body().text()).find()
        : Set.of(401, 402, 403, 404, 429).contains(reply.status());
  }

  RowkeepException failure(Http.Reply reply) {
    boolean pauses = stopsEveryRow(reply);
    return new RowkeepException(
        pauses ? ErrorCode.RENDERER_UNAVAILABLE : ErrorCode.RENDER_FAILED,
        "JSON2Video answered HTTP %d.%s"
            .formatted(
                reply.status(),
                Replies.explanation(reply, List.of(key)).replaceFirst("(?<=\\w)$", ".")),
        pauses
            ? "Check the key, the credit and the template in its dashboard, then try again."
            : "Check the row's values, then try again.");
  }

  private Http.Reply send(Http.Request request, Progress progress) {
    return http.send(request.withHeaders(Map.of("x-api-key", key)), progress);
  }
}
