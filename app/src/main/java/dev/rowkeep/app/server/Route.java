package dev.rowkeep.app.server;

import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A registered route. The server checks requests against it, and the OpenAPI document is made of
 * it.
 *
 * @param isUpload whether its body may be as large as ROWKEEP_MAX_UPLOAD
 */
public record Route(
    HandlerType method,
    String path,
    Access access,
    String summary,
    List<Parameter> parameters,
    @Nullable Type body,
    boolean isUpload,
    List<Reply> replies,
    Handler handler) {

  /** A query parameter. */
  public record Parameter(String name, Class<?> type, String description) {}

  /** A successful reply: JSON of a type, an array of it, or bytes if there is no type. */
  public record Reply(
      int status, @Nullable String mediaType, @Nullable Type type, boolean isArray) {}

  public boolean isApi() {
    return isApi(path);
  }

  static boolean isApi(String path) {
    return path.startsWith("/api/");
  }

  @Override
  public String toString() {
    return method + " " + path;
  }
}
