package dev.rowkeep.app.api;

import dev.rowkeep.app.server.Access;
import dev.rowkeep.app.server.FailureReplies;
import dev.rowkeep.app.server.Route;
import dev.rowkeep.app.server.RouteDraft;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.HttpStatus;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The OpenAPI 3.1 document, made from the registered routes. */
final class OpenApi {
  private static final Pattern PATH_PARAMETER = Pattern.compile("[{<](\\w+)[}>]");

  private final Schemas schemas = new Schemas();

  private OpenApi() {}

  static Map<String, Object> describe(List<Route> routes) {
    OpenApi api = new OpenApi();
    Map<String, Map<String, Object>> paths = new TreeMap<>();
    for (Route route : routes) {
      if (route.isApi()) {
        paths
            .computeIfAbsent(
                PATH_PARAMETER.matcher(route.path()).replaceAll("{$1}"), path -> new TreeMap<>())
            .put(route.method().name().toLowerCase(Locale.ROOT), api.operation(route));
      }
    }
    String version =
        Objects.requireNonNullElse(
            OpenApi.class.getPackage().getImplementationVersion(), "unreleased");
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("openapi", "3.1.0");
    document.put("info", Map.of("title", "Rowkeep", "version", version));
    document.put("paths", paths);
    document.put(
        "components",
        Map.of(
            "schemas",
            api.schemas.named(),
            "securitySchemes",
            Map.of("token", Map.of("type", "http", "scheme", "bearer"))));
    return document;
  }

  private Map<String, Object> operation(Route route) {
    Map<String, Object> operation = new LinkedHashMap<>();
    operation.put("summary", route.summary());
    operation.put("tags", List.of(route.path().split("/")[2]));
    operation.put(
        "security",
        route.access() == Access.ANONYMOUS
            ? List.of()
            : List.of(Map.of("token", List.of(Slugs.of(route.access())))));
    operation.put("parameters", parameters(route));
    Type body = route.body();
    if (body != null) {
      operation.put(
          "requestBody",
          Map.of("content", Map.of(RouteDraft.JSON, Map.of("schema", schemas.of(body)))));
    } else if (route.isUpload()) {
      Map<String, Object> form =
          Map.of(
              "type",
              "object",
              "properties",
              Map.of("file", Map.of("contentMediaType", "application/octet-stream")));
      operation.put(
          "requestBody", Map.of("content", Map.of("multipart/form-data", Map.of("schema", form))));
    }
    operation.put("responses", responses(route));
    return operation;
  }

  private List<Object> parameters(Route route) {
    List<Object> parameters = new ArrayList<>();
    PATH_PARAMETER
        .matcher(route.path())
        .results()
        .forEach(
            found ->
                parameters.add(
                    Map.of(
                        "name",
                        found.group(1),
                        "in",
                        "path",
                        "required",
                        true,
                        "schema",
                        schemas.of(String.class))));
    for (Route.Parameter each : route.parameters()) {
      parameters.add(
          Map.of(
              "name",
              each.name(),
              "in",
              "query",
              "description",
              each.description(),
              "schema",
              schemas.of(each.type())));
    }
    return parameters;
  }

  private Map<String, Object> responses(Route route) {
    Map<Integer, Map<String, Object>> contents = new TreeMap<>();
    for (Route.Reply reply : route.replies()) {
      Map<String, Object> content =
          contents.computeIfAbsent(reply.status(), status -> new TreeMap<>());
      if (reply.mediaType() != null) {
        Map<String, Object> schema = reply.type() == null ? Map.of() : schemas.of(reply.type());
        content.put(
            reply.mediaType(),
            Map.of("schema", reply.isArray() ? Map.of("type", "array", "items", schema) : schema));
      }
    }
    Map<String, Object> responses = new LinkedHashMap<>();
    contents.forEach(
        (status, content) ->
            responses.put(
                status.toString(),
                Map.of(
                    "description", HttpStatus.forStatus(status).getMessage(), "content", content)));
    responses.put(
        "default",
        Map.of(
            "description",
            "What went wrong, and what to do next",
            "content",
            Map.of(
                FailureReplies.MEDIA_TYPE,
                Map.of("schema", schemas.of(FailureReplies.ProblemDetails.class)))));
    return responses;
  }
}
