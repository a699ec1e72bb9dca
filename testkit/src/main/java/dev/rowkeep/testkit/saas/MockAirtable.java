package dev.rowkeep.testkit.saas;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One Airtable base. It leaves out empty values, and signs attachment addresses anew each time. */
public final class MockAirtable extends MockSaas {
  public static final String BASE = "appMock0123456789";

  private static final Pattern MODIFIED_AFTER =
      Pattern.compile("IS_AFTER\\(LAST_MODIFIED_TIME\\(\\), '([^']+)'\\)");
  private static final Set<String> EMPTY = Set.of("", "\"\"", "[]", "false", "null");

  private final List<String> tables = new ArrayList<>();
  private final Map<String, Instant> modified = new HashMap<>();
  private int signatures;

  /** Adds a field, and its table if that is new. */
  public synchronized void addField(String table, String name, String type) {
    if (!tables.contains(table)) {
      tables.add(table);
    }
    fields(table)
        .add(
            json("{}").put("id", "fld" + fields(table).size()).put("name", name).put("type", type));
  }

  private List<ObjectNode> fields(String table) {
    return all("fields of " + table);
  }

  @Override
  public synchronized void seed(String table, ObjectNode record) {
    all(table).add(record);
  }

  @Override
  public synchronized void save(String table, ObjectNode record) {
    recalculate(table, record);
    modified.put(record.path("id").asText(), Instant.now());
  }

  /** Sets fields as a formula does, without changing the time of the last edit. */
  public synchronized void recalculate(String table, ObjectNode record) {
    find(table, record.path("id").asText())
        .ifPresentOrElse(old -> old.setAll(record), () -> all(table).add(record));
  }

  @Override
  public Answer rateLimit() {
    return reply(json("{errors: [{error: 'RATE_LIMIT_REACHED', message: 'Rate limit exceeded.'}]}"))
        .withStatus(429);
  }

  public Answer expiredOffset() {
    return error(422, "LIST_RECORDS_ITERATOR_NOT_AVAILABLE");
  }

  @Override
  public boolean isLaterPage(Seen request) {
    return request.query().containsKey("offset");
  }

  @Override
  Answer error(int status, String type) {
    return reply(Map.of("error", Map.of("type", type))).withStatus(status);
  }

  @Override
  Answer route(Seen request, List<String> path) {
    if (path.equals(List.of("meta", "bases", BASE, "tables"))) {
      return reply(
          Map.of(
              "tables",
              tables.stream()
                  .map(t -> Map.of("id", "tbl" + tables.indexOf(t), "name", t, "fields", fields(t)))
                  .toList()));
    }
    if (!path.get(0).equals(BASE)) {
      return error(403, "INVALID_PERMISSIONS_OR_MODEL_NOT_FOUND");
    }
    String table = tables.get(Integer.parseInt(path.get(1).substring("tbl".length())));
    List<ObjectNode> listed = new ArrayList<>(all(table));
    Matcher filter = MODIFIED_AFTER.matcher(request.parameter("filterByFormula"));
    if (filter.find()) {
      Instant since = Instant.parse(filter.group(1));
      listed.removeIf(r -> !modified.getOrDefault(r.path("id").asText(), LONG_AGO).isAfter(since));
    }
    int from = number(request.parameter("offset").replace("itr/rec", ""), 0);
    List<ObjectNode> page =
        page(listed, from, Math.min(100, number(request.parameter("pageSize"), 100)));
    String label = request.parameter("returnFieldsByFieldId").equals("true") ? "id" : "name";
    ObjectNode body = JSON.createObjectNode();
    body.putArray("records").addAll(page.stream().map(r -> shown(table, r, label)).toList());
    if (from + page.size() < listed.size()) {
      body.put("offset", "itr/rec" + (from + page.size()));
    }
    return reply(body);
  }

  private ObjectNode shown(String table, ObjectNode record, String label) {
    ObjectNode shown =
        json("{createdTime: '2024-03-01T10:00:00.000Z'}").put("id", record.path("id").asText());
    ObjectNode cells = shown.putObject("fields");
    for (ObjectNode field : fields(table)) {
      JsonNode value = record.path(field.path("name").asText()).deepCopy();
      if (value.findParent("filename") instanceof ObjectNode file) {
        file.put("url", "https://files.example.com/" + signatures++);
        file.putObject("thumbnails").putObject("small").put("url", "small" + signatures);
      }
      if (!EMPTY.contains(value.toString())) {
        cells.set(field.path(label).asText(), value);
      }
    }
    return shown;
  }
}
