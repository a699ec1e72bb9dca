package dev.rowkeep.testkit.saas;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** What the mocks of SaaS APIs share: a loopback server, uneven pages, and faults on cue. */
public abstract class MockSaas implements AutoCloseable {
  public static final String TOKEN = "mock-saas-token";

  /** When the records that a test starts with were last changed. */
  public static final Instant LONG_AGO = Instant.parse("2024-03-01T10:00:00Z");

  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private final LoopbackOrigin origin = new LoopbackOrigin();
  private final Map<String, List<ObjectNode>> records = new HashMap<>();
  private volatile Function<Seen, Optional<Answer>> override = request -> Optional.empty();
  private volatile List<Integer> pageSizes = List.of(3, 1, 2);
  private int pages;

  MockSaas() {
    origin.answer(request -> override.apply(request).orElseGet(() -> signedIn(request)));
  }

  /** A JSON object, whose names need no quotes and whose strings may have single ones. */
  public static ObjectNode json(String text) {
    try {
      return JSON.readValue(text, ObjectNode.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What to give as {@code --api-url}. */
  public String url() {
    return origin.url("");
  }

  public List<Seen> requests() {
    return origin.requests();
  }

  /** The most records that successive pages hold, round and round. */
  public void setPageSizes(Integer... sizes) {
    pageSizes = List.of(sizes);
  }

  /** Lets a test act before a request, and answer it in the service's place. */
  public void override(Function<Seen, Optional<Answer>> handler) {
    override = handler;
  }

  /** Gives this answer to the first few requests for a page after the first. */
  public void interrupt(Answer answer, int times) {
    AtomicInteger left = new AtomicInteger(times);
    override(
        request ->
            Optional.of(answer).filter(a -> isLaterPage(request) && left.getAndDecrement() > 0));
  }

  /** Adds a record that has not changed for a long time. */
  public abstract void seed(String kind, ObjectNode record);

  /** Adds a record, or sets these fields of the one with its id, as of now. */
  public abstract void save(String kind, ObjectNode record);

  public synchronized void delete(String kind, String id) {
    all(kind).removeIf(record -> record.path("id").asText().equals(id));
  }

  /** How the service says that requests come too fast. */
  public abstract Answer rateLimit();

  public abstract boolean isLaterPage(Seen request);

  abstract Answer route(Seen request, List<String> path);

  abstract Answer error(int status, String message);

  private synchronized Answer signedIn(Seen request) {
    return request.header("authorization").equals("Bearer " + TOKEN)
        ? route(request, List.of(request.path().substring(1).split("/")))
        : error(401, "The token is not valid.");
  }

  List<ObjectNode> all(String kind) {
    return records.computeIfAbsent(kind, absent -> new ArrayList<>());
  }

  Optional<ObjectNode> find(String kind, String id) {
    return all(kind).stream().filter(record -> record.path("id").asText().equals(id)).findFirst();
  }

  /** The next page from a place in a list, which may be shorter than was asked for. */
  List<ObjectNode> page(List<ObjectNode> list, int from, int limit) {
    int size = Math.min(limit, pageSizes.get(pages++ % pageSizes.size()));
    return list.subList(Math.min(from, list.size()), Math.min(from + size, list.size()));
  }

  static int number(String text, int otherwise) {
    return text.isEmpty() ? otherwise : Integer.parseInt(text);
  }

  static Answer reply(Object body) {
    return Answer.json(JSON.valueToTree(body).toString());
  }

  @Override
  public void close() {
    origin.close();
  }
}
