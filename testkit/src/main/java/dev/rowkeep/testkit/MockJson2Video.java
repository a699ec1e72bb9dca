package dev.rowkeep.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** JSON2Video's API v2 on loopback. A video's bytes are the variables that it was made from. */
public final class MockJson2Video implements AutoCloseable {
  public static final String KEY = "j2v-key-0123456789";
  public static final String TEMPLATE = "tPromo00000000000001";
  public static final String OTHER_TEMPLATE = "tOther00000000000002";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, String> NAMES =
      Map.of(TEMPLATE, "Promo", OTHER_TEMPLATE, "Other");
  private static final int PAGE = 2;

  private final LoopbackOrigin origin = new LoopbackOrigin();
  private final List<ObjectNode> movies = new ArrayList<>();
  private volatile Function<JsonNode, String> ending = variables -> "done";
  private volatile UnaryOperator<Answer> afterBilling = answer -> answer;
  private final Map<String, String> types =
      new TreeMap<>(Map.of("title", "string", "voice", "string"));
  private volatile int credits = Integer.MAX_VALUE;
  private volatile boolean videosDeleted;

  public MockJson2Video() {
    origin.answer(
        request -> {
          int before = submissions().size();
          Answer answer = answer(request);
          boolean billed = request.method().equals("POST") && answer.status == 200;
          return billed && submissions().size() > before ? afterBilling.apply(answer) : answer;
        });
  }

  public String address() {
    return origin.url("v2");
  }

  public List<LoopbackOrigin.Seen> requests() {
    return origin.requests();
  }

  /** The variables of each accepted POST, which is billed. */
  public synchronized List<JsonNode> submissions() {
    return movies.stream().map(movie -> movie.at("/json/variables")).toList();
  }

  /** The status that a movie has from its second poll on, by its variables. */
  public void endAs(Function<JsonNode, String> status) {
    ending = status;
  }

  /** Changes, or holds back, the reply to a POST that has been accepted. */
  public void afterBilling(UnaryOperator<Answer> change) {
    afterBilling = change;
  }

  /** Gives the templates a variable of one of JSON Schema's types. */
  public synchronized void setVariable(String name, String type) {
    types.put(name, type);
  }

  /** How many movies the account can pay for in all. */
  public void setCredits(int count) {
    credits = count;
  }

  /** As after seven days. */
  public void deleteVideos() {
    videosDeleted = true;
  }

  public synchronized void forgetProjects() {
    movies.clear();
  }

  private synchronized Answer answer(LoopbackOrigin.Seen request) {
    if (request.path().startsWith("/videos/")) {
      return find(request.path().substring("/videos/".length()))
          .map(movie -> movie.at("/json/variables").toString().getBytes(StandardCharsets.UTF_8))
          .map(bytes -> Answer.of(bytes, "video/mp4"))
          .orElse(Answer.status(404));
    }
    if (!request.header("x-api-key").equals(KEY)) {
      return error(400, "Error: Invalid API Key");
    }
    if (request.path().equals("/v2/templates")) {
      return templates(request);
    }
    if (request.method().equals("POST")) {
      return submit(request.body());
    }
    return request.parameter("project").isEmpty()
        ? list(request)
        : poll(request.parameter("project"));
  }

  private Answer templates(LoopbackOrigin.Seen request) {
    ObjectNode reply = success();
    String id = request.parameter("id");
    if (id.isEmpty()) {
      ArrayNode list = reply.put("count", NAMES.size()).putArray("templates");
      new TreeMap<>(NAMES)
          .forEach((key, name) -> list.addObject().put("id", key).put("name", name));
    } else if (!NAMES.containsKey(id)) {
      return error(404, "Template not found");
    } else if (request.parameter("format").equals("jsonschema")) {
      ObjectNode schema = reply.putObject("template").putObject("variables").put("type", "object");
      ObjectNode properties = schema.putObject("properties");
      types.forEach((name, type) -> properties.putObject(name).put("type", type));
    } else {
      reply.putObject("template").put("id", id).put("movie", "{\"scenes\":[]}");
    }
    return Answer.json(reply.toString());
  }

  private Answer submit(String body) {
    JsonNode json;
    try {
      json = JSON.readTree(body);
    } catch (JsonProcessingException e) {
      return error(400, "Error parsing movie JSON");
    }
    if (!NAMES.containsKey(json.path("template").asText())) {
      return error(404, "Template not found");
    }
    if (movies.size() >= credits) {
      return Answer.json("{\"message\":\"Insufficient credits\"}").withStatus(400);
    }
    String project = UUID.randomUUID().toString().replace("-", "").substring(0, 16);
    ObjectNode movie = success().put("project", project).put("status", "pending");
    movie.set("json", json);
    movie.set("client-data", json.get("client-data"));
    movies.add(movie);
    return Answer.json(success().put("project", project).toString());
  }

  private Answer poll(String project) {
    ObjectNode movie = find(project).orElse(null);
    if (movie == null) {
      return error(400, "TypeError: Cannot read properties of undefined");
    }
    boolean isFirst = movie.path("status").asText().equals("pending");
    String status = isFirst ? "running" : ending.apply(movie.at("/json/variables"));
    movie.put("status", status).put("message", status.equals("error") ? "Scene #1 is empty" : "");
    movie.put(
        "url", status.equals("done") && !videosDeleted ? origin.url("videos/" + project) : null);
    return Answer.json(success().set("movie", movie.deepCopy().without("json")).toString());
  }

  /** In small pages, whatever the limit, so that a client has to follow them. */
  private Answer list(LoopbackOrigin.Seen request) {
    int from = Integer.parseInt("0" + request.parameter("next_token"));
    int to = Math.min(movies.size(), from + PAGE);
    ObjectNode reply = success().put("count", to - from).put("has_next", to < movies.size());
    reply.put("next_token", to < movies.size() ? Integer.toString(to) : null);
    reply.putArray("movies").addAll(movies.subList(from, to));
    return Answer.json(reply.toString());
  }

  private Optional<ObjectNode> find(String project) {
    return movies.stream()
        .filter(movie -> movie.path("project").asText().equals(project))
        .findAny();
  }

  private static ObjectNode success() {
    return JSON.createObjectNode().put("success", true);
  }

  private static Answer error(int status, String message) {
    return Answer.json(success().put("success", false).put("message", message).toString())
        .withStatus(status);
  }

  @Override
  public void close() {
    origin.close();
  }
}
