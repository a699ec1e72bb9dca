package dev.rowkeep.testkit.saas;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The repository acme/shop on GitHub. Kinds: issues, pulls, comments, commits and releases. */
public final class MockGitHub extends MockSaas {
  private static final Set<String> FILTERED = Set.of("issues", "comments", "commits");

  private volatile int commentCap = 30_000;
  private volatile int releaseCap = 1000;
  private int downloads;

  /** How far one list of comments, and the list of releases, can be paged. */
  public void setCaps(int most) {
    commentCap = most;
    releaseCap = most;
  }

  @Override
  public synchronized void seed(String kind, ObjectNode record) {
    all(kind).add(stamped(kind, record, LONG_AGO.plusSeconds(all(kind).size())));
  }

  @Override
  public synchronized void save(String kind, ObjectNode record) {
    stamped(kind, record, Instant.ofEpochSecond(Instant.now().getEpochSecond()));
    find(kind, record.path("id").asText())
        .ifPresentOrElse(old -> old.setAll(record), () -> all(kind).add(record));
  }

  private static ObjectNode stamped(String kind, ObjectNode record, Instant at) {
    if (kind.equals("commits")) {
      record.put("sha", "c0ffee" + record.path("id").asText());
      record.putObject("commit").putObject("committer").put("date", at.toString());
    }
    return record.put("created_at", LONG_AGO.toString()).put("updated_at", at.toString());
  }

  @Override
  public Answer rateLimit() {
    return error(403, "You have exceeded a secondary rate limit.");
  }

  @Override
  public boolean isLaterPage(Seen request) {
    return request.query().containsKey("after");
  }

  @Override
  Answer error(int status, String message) {
    return reply(Map.of("message", message)).withStatus(status);
  }

  @Override
  Answer route(Seen request, List<String> path) {
    if (!request.path().matches("/(repos/acme/shop|repositories/7)/.+")) {
      return error(404, "Not Found");
    }
    String kind = path.get(path.size() - 1);
    if (kind.equals("commits") && all(kind).isEmpty()) {
      return error(409, "Git Repository is empty.");
    }
    List<ObjectNode> listed = listed(kind, request);
    int from = number(request.parameter("after"), 0);
    int limit = Math.min(100, number(request.parameter("per_page"), 30));
    if (kind.equals("comments")) {
      listed = listed.subList(0, Math.min(commentCap, listed.size()));
    } else if (kind.equals("releases")) {
      if (from >= releaseCap) {
        return error(422, "Only the first %d results are available.".formatted(releaseCap));
      }
      limit = Math.min(limit, releaseCap - from);
      listed.stream()
          .flatMap(release -> release.path("assets").valueStream())
          .forEach(asset -> ((ObjectNode) asset).put("download_count", downloads++));
    }
    List<ObjectNode> page = page(listed, from, limit);
    Map<String, String> query = new LinkedHashMap<>(request.query());
    query.put("after", String.valueOf(from + page.size()));
    String next =
        query.entrySet().stream()
            .map(p -> p.getKey() + "=" + URLEncoder.encode(p.getValue(), StandardCharsets.UTF_8))
            .collect(joining("&", url() + "repositories/7/" + kind + "?", ""));
    return from + page.size() < listed.size()
        ? reply(page).header("Link", "<" + next + ">; rel=\"next\"")
        : reply(page);
  }

  private List<ObjectNode> listed(String kind, Seen request) {
    List<ObjectNode> listed = new ArrayList<>(all(kind));
    if (kind.equals("issues")) {
      all("pulls")
          .forEach(pull -> listed.add(pull.deepCopy().set("pull_request", json("{url: 'x'}"))));
    }
    String since = FILTERED.contains(kind) ? request.parameter("since") : "";
    listed.removeIf(
        record ->
            record.path("updated_at").asText().compareTo(since) < 0
                || (record.path("state").asText().equals("closed")
                    && !request.parameter("state").equals("all")));
    if (request.parameter("sort").equals("updated")) {
      listed.sort(Comparator.comparing(record -> record.path("updated_at").asText()));
    }
    if (!request.parameter("direction").equals("asc")) {
      Collections.reverse(listed);
    }
    return listed;
  }
}
