package dev.rowkeep.connectors.render;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Renderer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders a template that is kept at JSON2Video, which bills each video. */
public final class Json2VideoRenderer implements Renderer {
  private static final String KEY = "api-key";
  private static final String ADDRESS = "api-address";

  @Override
  public String kind() {
    return "json2video";
  }

  @Override
  public String title() {
    return "JSON2Video";
  }

  @Override
  public String summary() {
    return "A video from one of your templates there, billed to your account.";
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of(kind(), Setting.Kind.TEXT, "The id or name of a template at JSON2Video."),
        Setting.of(KEY, Setting.Kind.SECRET, "A JSON2Video key with the render role."),
        Setting.of(ADDRESS, Setting.Kind.TEXT, "Another address for JSON2Video's API."),
        DurationSettings.LIMIT,
        DurationSettings.WAIT);
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.BILLED, Trait.LISTS_TEMPLATES);
  }

  @Override
  public Set<String> operatorSettings() {
    return Set.of(ADDRESS, DurationSettings.WAIT.name());
  }

  @Override
  public Map<String, String> choices(Map<String, String> settings, Http http) {
    Map<String, String> names = new LinkedHashMap<>();
    for (JsonNode template :
        api(settings, http).get("templates", Progress.NONE).path("templates")) {
      names.put(template.path("id").asText(), template.path("name").asText());
    }
    return names;
  }

  @Override
  public Blueprint inspect(Map<String, String> settings, Http http, Path workingFolder) {
    open(settings, http);
    String id = idOf(settings.getOrDefault(kind(), "").strip(), choices(settings, http));
    String query = "templates?id=" + Json2VideoApi.encode(id);
    Json2VideoApi api = api(settings, http);
    String movie = api.get(query, Progress.NONE).at("/template/movie").asText();
    JsonNode schema =
        api.get(query + "&format=jsonschema", Progress.NONE).at("/template/variables");
    List<Blueprint.Variable> variables = new ArrayList<>();

    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      variables.add(
          new Blueprint.Variable(
              property.getKey(), true, true, List.of(), typeOf(property.getValue())));
    }
    return new Blueprint(id + "\n" + movie, variables, Map.of(kind(), id));
  }

  @Override
  public Maker open(Map<String, String> settings, Http http) {
    return new Json2VideoMaker(
        api(settings, http),
        settings.getOrDefault(kind(), ""),
        DurationSettings.of(settings, DurationSettings.WAIT, "5s"),
        DurationSettings.limit(settings));
  }

  private static Blueprint.@Nullable Type typeOf(JsonNode schema) {
    JsonNode type = schema.path("type");
    List<String> names =
        (type.isArray() ? type.valueStream() : Stream.of(type))
            .map(JsonNode::asText)
            .filter(name -> !name.equals("null"))
            .toList();
    return switch (String.join(" ", names)) {
      case "number", "integer" -> Blueprint.Type.NUMBER;
      case "boolean" -> Blueprint.Type.BOOLEAN;
      case "array" -> Blueprint.Type.ARRAY;
      case "object" -> Blueprint.Type.OBJECT;
      default -> null;
    };
  }

  private static String idOf(String wanted, Map<String, String> names) {
    List<String> named =
        names.keySet().stream()
            .filter(id -> id.equals(wanted) || wanted.equalsIgnoreCase(names.get(id)))
            .toList();
    if (named.size() != 1) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "JSON2Video has %s template called '%s'."
              .formatted(named.isEmpty() ? "no" : "more than one", wanted),
          names.isEmpty()
              ? "Make a template there first."
              : names.entrySet().stream()
                  .limit(20)
                  .map(each -> "%s (%s)".formatted(each.getKey(), each.getValue()))
                  .collect(joining(", ", "Give one of these ids: ", ".")));
    }
    return named.get(0);
  }

  private static Json2VideoApi api(Map<String, String> settings, Http http) {
    String key = settings.get(KEY);
    if (key == null) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "JSON2Video needs a key.",
          "Copy one from its dashboard, and give it as the api-key.");
    }
    String address = settings.getOrDefault(ADDRESS, "https://api.json2video.com/v2");
    return new Json2VideoApi(http, address.replaceFirst("/*$", "/"), key.strip());
  }
}
