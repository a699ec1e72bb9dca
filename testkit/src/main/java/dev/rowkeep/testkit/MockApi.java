package dev.rowkeep.testkit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * An API that offers the same records in each style of paging. Its pages are uneven, and shorter
 * than any limit asked for. Use it as a {@link LoopbackOrigin}'s handler.
 */
public final class MockApi implements Function<Seen, Answer> {
  /** Accepted as a bearer token, an API key and a client secret. */
  public static final String TOKEN = "mock-api-token";

  public static final int RECORDS = 7;

  private static final List<Integer> PAGE_STARTS = List.of(0, 3, 4, RECORDS);

  @Override
  public Answer apply(Seen request) {
    if (request.path().equals("/token")) {
      return TOKEN.equals(request.form().get("client_secret"))
          ? Answer.json("{\"access_token\": \"" + TOKEN + "\", \"expires_in\": 3600}")
          : Answer.json("{\"error\": \"invalid_client\"}").withStatus(401);
    }
    if (!request.header("authorization").equals("Bearer " + TOKEN)
        && !request.header("x-api-key").equals(TOKEN)) {
      return Answer.json("{\"message\": \"Bad credentials\"}").withStatus(401);
    }
    int from = start(request);
    int to = PAGE_STARTS.stream().filter(start -> start > from).findFirst().orElse(from);
    String records = records(from, to);
    boolean more = to < RECORDS;
    return switch (request.path().substring(request.path().lastIndexOf('/') + 1)) {
      case "issues" ->
          Answer.json(records)
              .header(
                  "Link",
                  "<?after=0>; rel=\"first\""
                      + (more ? ", <?after=" + to + ">; rel=\"next\"" : ""));
      case "people" ->
          Answer.json(
              "{\"results\": %s, \"meta\": {\"after\": %s}}"
                  .formatted(records, more ? "\"" + to + "\"" : null));
      case "posts" ->
          Answer.json(
              "{\"next\": %s, \"posts\": %s}"
                  .formatted(more ? "\"posts?after=" + to + "\"" : null, records));
      case "charges" -> Answer.json("{\"data\": %s, \"has_more\": %s}".formatted(records, more));
      case "search" -> Answer.json("{\"total\": %s, \"hits\": %s}".formatted(RECORDS, records));
      default -> Answer.status(404);
    };
  }

  private static int start(Seen request) {
    if (request.query().containsKey("page")) {
      return PAGE_STARTS.get(
          Math.min(Integer.parseInt(request.parameter("page")), PAGE_STARTS.size()) - 1);
    }
    try {
      JsonNode body = new ObjectMapper().readTree(request.body());
      String given =
          request.parameter("after")
              + request.parameter("offset")
              + request.parameter("starting_after");
      return given.isEmpty() ? body.findPath("offset").asInt() : Integer.parseInt(given);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String records(int from, int to) {
    return IntStream.rangeClosed(from + 1, to)
        .mapToObj(
            id ->
                "{\"id\": %1$s, \"created\": 170000000%1$s, \"updated_at\": \"2024-03-0%1$sT10:00:00Z\"}"
                    .formatted(id))
        .collect(joining(",", "[", "]"));
  }
}
