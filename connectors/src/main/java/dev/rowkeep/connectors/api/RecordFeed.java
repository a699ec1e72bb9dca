package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.spi.Notice;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** One read's records, each sent once and in its present form, whichever list led to it. */
final class RecordFeed {
  /** Lists shift while they are read, which repeats a record soon after it first came. */
  private static final int RECENT = 50_000;

  /** About where GitHub's list of comments ends when it is not resumed. */
  private static final int LISTED_AT_ONCE = 30_000;

  private static final Notice PAST_THE_END =
      Notice.newRule("resumed-lists", "a long list is read past the service's cap");

  private final Endpoint stream;
  private final Lists lists;
  private final Trimmer trimmer;
  private final Consumer<List<ObjectNode>> output;
  private final Consumer<Notice> notices;
  private final List<String> key;
  private final Set<List<String>> seen = new LinkedHashSet<>();
  private final int remembered;

  RecordFeed(
      Endpoint stream, Lists lists, Consumer<List<ObjectNode>> output, Consumer<Notice> notices) {
    this.notices = notices;
    this.stream = stream;
    this.lists = lists;
    this.trimmer = new Trimmer(stream);
    this.output = output;
    this.key = stream.has("nested") ? List.of("id") : stream.lines("key");
    // Starting a list again repeats all of it, and one in order of change repeats what is edited.
    this.remembered = stream.has("restart-on") || stream.has("resume") ? Integer.MAX_VALUE : RECENT;
  }

  void everything() {
    lists.walk(
        stream,
        page -> {
          take(page);
          return true;
        });
  }

  void changesSince(Instant since) {
    Endpoint filled =
        stream.fill(
            Map.of(
                "since", new TextNode(since.toString()),
                "since-unix", new LongNode(since.getEpochSecond()),
                "since-unix-ms", new TextNode(Long.toString(since.toEpochMilli()))));
    Endpoint changes = filled.block("changes");
    List<String> until = changes.lines("until");
    lists.walk(
        changes,
        page -> {
          List<ObjectNode> recent =
              page.stream().filter(record -> !isBefore(Trees.first(record, until), since)).toList();
          take(recent);
          return recent.size() == page.size();
        });
    if (filled.has("events")) {
      followEvents(filled.block("events"));
    }
  }

  /** An event's own copy may be stale or of an older shape, so the record is fetched afresh. */
  private void followEvents(Endpoint events) {
    Endpoint single = stream.below("{id}");
    events.require("id", "the field of an event that holds the changed record's id");
    lists.walk(
        events,
        page -> {
          for (ObjectNode event : page) {
            String id = Trees.first(event, events.lines("id")).asText();
            if (!id.isEmpty() && isNew(List.of(id))) {
              send(lists.one(single, id));
            }
          }
          return true;
        });
  }

  private static boolean isBefore(JsonNode moment, Instant since) {
    try {
      return moment.isNumber()
          ? moment.asLong() < since.getEpochSecond()
          : moment.isTextual() && OffsetDateTime.parse(moment.asText()).toInstant().isBefore(since);
    } catch (DateTimeException e) {
      return false;
    }
  }

  private void take(List<ObjectNode> page) {
    List<ObjectNode> fresh = new ArrayList<>();
    for (ObjectNode record : page) {
      List<String> values = key.stream().map(path -> Trees.at(record, path).asText("")).toList();
      if (values.stream().allMatch(String::isEmpty) || isNew(values)) {
        fresh.add(record);
      }
    }
    send(stream.has("details") ? lists.inFull(stream.block("details"), fresh) : fresh);
  }

  private boolean isNew(List<String> values) {
    if (seen.size() > remembered) {
      seen.remove(seen.iterator().next());
    }
    return seen.add(values);
  }

  private void send(List<ObjectNode> records) {
    List<ObjectNode> rows = new ArrayList<>();
    for (ObjectNode record : records) {
      if (trimmer.keeps(record)) {
        rows.addAll(stream.has("nested") ? nestedIn(record) : List.of(record));
      }
    }
    for (ObjectNode row : rows) {
      if (trimmer.trim(row)) {
        notices.accept(Trimmer.VOLATILE);
      }
    }
    if (stream.has("resume") && seen.size() > LISTED_AT_ONCE) {
      notices.accept(PAST_THE_END);
    }
    output.accept(rows);
  }

  /** A record holds the first page of its list; a longer list is fetched from its own path. */
  private List<ObjectNode> nestedIn(ObjectNode parent) {
    Endpoint nested = stream.block("nested");
    JsonNode list = Trees.first(parent, nested.lines("list"));
    JsonNode first = list.isArray() ? list : Trees.at(list, nested.get("records").orElse(""));
    boolean isWhole = first.isArray() && !Trees.first(list, nested.lines("more")).asBoolean(false);
    List<ObjectNode> children =
        isWhole || stream.get("nested.path").isEmpty()
            ? Trees.objects(first)
            : lists.all(nested.fill(Map.of("id", parent.path("id"))));
    nested
        .pairs("copy")
        .forEach(
            (name, path) -> {
              JsonNode value = Trees.at(parent, path);
              children.forEach(child -> child.set(name, Trees.isFilled(value) ? value : null));
            });
    return children;
  }
}
