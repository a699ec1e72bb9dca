package dev.rowkeep.app.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.TestClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A table of the server's, beside every state that it may be in. One thread changes it while others
 * read.
 */
abstract class ModelTable {
  final String name;
  final Random random;

  private final List<Rows> states = new CopyOnWriteArrayList<>(List.of(Rows.NONE));
  private volatile int confirmed;

  /** The server reported a failure, which is in order only during a fault. */
  static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refused(String reply) {
      super(reply);
      assertThat(reply).doesNotContain("fault of its own");
    }
  }

  ModelTable(String name, long seed) {
    this.name = name;
    this.random = new Random(seed + name.hashCode());
  }

  abstract void create(TestClient api);

  /** Makes one random change, and returns when the server has confirmed it. */
  abstract void change(TestClient api);

  /** Does what a user would after a failure. */
  void tryAgain(TestClient api) {
    change(api);
  }

  Rows current() {
    return states.get(confirmed);
  }

  boolean isInDoubt() {
    return confirmed < states.size() - 1;
  }

  void allow(Rows next) {
    states.add(next);
  }

  void become(Rows next, Runnable request) {
    allow(next);
    request.run();
    confirmed = states.size() - 1;
  }

  String path() {
    return "/api/tables/" + name + "/data";
  }

  /** Reads the table, which must be in a state that it had at some moment of the read. */
  Rows check(TestClient api) {
    return check(
        () ->
            Rows.exported(
                granted(api.get(path() + "/export?format=csv&state=all&meta=true&asText=true"))
                    .text()),
        Rows::all);
  }

  Rows check(Supplier<List<?>> read, Function<Rows, List<?>> expected) {
    int oldest = confirmed;
    List<?> seen = read.get();
    List<Rows> allowed = List.copyOf(states);
    List<String> differences = new ArrayList<>();
    for (Rows state : allowed.subList(oldest, allowed.size())) {
      List<?> wanted = expected.apply(state);
      int at = Arrays.mismatch(seen.toArray(), wanted.toArray());
      if (at < 0) {
        return state;
      }
      differences.add(
          "row %d is %s, not %s"
              .formatted(
                  at, seen.stream().skip(at).findFirst(), wanted.stream().skip(at).findFirst()));
    }
    throw new AssertionError(name + " is in no state of the model: " + differences);
  }

  /** Finds out, while nothing runs, whether the change in doubt was made. */
  void settle(TestClient api) {
    Rows found = check(api);
    states.clear();
    states.add(found);
    confirmed = 0;
  }

  void connect(TestClient api, String source, Map<String, Object> streams) {
    Map<String, Object> body =
        Map.of("name", name, "source", source, "schedule", "manual", "streams", streams);
    succeeded(granted(api.post("/api/connections?wait=true", body)).json().get("run"));
  }

  void sync(TestClient api) {
    JsonNode run = granted(api.post("/api/connections/" + name + "/sync?wait=true", "")).json();
    if (run.at("/streams/0/outcome").asText().equals("failed")) {
      // A sync that says it failed must have changed nothing.
      states.set(states.size() - 1, current());
    }
    succeeded(run);
  }

  static TestClient.Response granted(TestClient.Response response) {
    if (response.status() >= 300) {
      throw new Refused(response.status() + " " + response.text());
    }
    return response;
  }

  private static void succeeded(JsonNode run) {
    if (!Set.of("applied", "unchanged").contains(run.at("/streams/0/outcome").asText())) {
      throw new Refused(run.toString());
    }
  }
}
