package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.external.OfferedStream.CursorChoice;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Singer specification, with the extensions of Meltano's SDK that a reader must know. */
final class Singer implements Protocol {
  @Override
  public String name() {
    return "singer";
  }

  @Override
  public boolean nestsRecords() {
    return false;
  }

  /** Only taps built on the SDK know this option; the others refuse it. */
  @Override
  public JsonNode configSchema(Launcher launcher) {
    try {
      return launcher.ask(Call.bare("--about", "--format=json")).document().path("settings");
    } catch (RowkeepException e) {
      if (e.problem().code() != ErrorCode.CONNECTOR_FAILED) {
        throw e;
      }
      return MissingNode.getInstance();
    }
  }

  /** A tap that has no discovery just syncs, and its SCHEMA messages then stand for a catalog. */
  @Override
  public List<OfferedStream> discover(Launcher launcher) {
    Transcript said = launcher.ask(call(List.of("--discover"), Map.of(), launcher));
    JsonNode catalog = said.document().path("streams");
    Map<String, JsonNode> entries = new LinkedHashMap<>();
    for (JsonNode entry : catalog.isArray() ? catalog : said.answers("SCHEMA")) {
      entries.put(id(entry), entry);
    }
    if (entries.isEmpty() && !catalog.isArray()) {
      throw Transcript.noCatalog();
    }
    List<String> names = entries.values().stream().map(Singer::streamName).toList();
    return entries.values().stream().map(entry -> offer(entry, names)).toList();
  }

  private static String id(JsonNode entry) {
    return entry.path("tap_stream_id").asText(entry.path("stream").asText());
  }

  private static String streamName(JsonNode entry) {
    return entry.path("stream").asText(id(entry));
  }

  private static OfferedStream offer(JsonNode entry, List<String> allNames) {
    JsonNode metadata = streamMetadata(entry);
    List<String> cursors =
        firstGiven(
            entry.path("replication_key"),
            metadata.path("valid-replication-keys"),
            metadata.path("replication-key"),
            entry.path("bookmark_properties"));
    CursorChoice choice = cursors.size() == 1 ? CursorChoice.SOURCE : CursorChoice.USER;
    StreamInfo info =
        OfferedStream.describe(
            Collections.frequency(allNames, streamName(entry)) > 1 ? id(entry) : streamName(entry),
            entry.path("schema"),
            firstGiven(metadata.path("table-key-properties"), entry.path("key_properties")),
            forcedMethod(entry).matches("FULL_TABLE|LOG_BASED") ? CursorChoice.NONE : choice,
            cursors.isEmpty() ? null : cursors.get(0));
    Set<String> labels = new HashSet<>(List.of(id(entry), streamName(entry)));
    labels.addAll(Documents.texts(entry.path("stream_alias")));
    return new OfferedStream(info, entry, labels, null);
  }

  private static List<String> firstGiven(JsonNode... places) {
    return Stream.of(places)
        .map(Documents::texts)
        .filter(names -> !names.isEmpty() && !names.contains(""))
        .findFirst()
        .orElse(List.of());
  }

  private static JsonNode streamMetadata(JsonNode entry) {
    return entry
        .path("metadata")
        .valueStream()
        .filter(item -> item.path("breadcrumb").isEmpty())
        .map(item -> item.path("metadata"))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  /** Some taps give an object with a reason in place of the word. */
  private static String forcedMethod(JsonNode entry) {
    JsonNode forced = streamMetadata(entry).path("forced-replication-method");
    return forced.path("replication-method").asText(forced.asText(""));
  }

  @Override
  public boolean isShared(JsonNode state) {
    return true;
  }

  @Override
  public Call readCall(List<OfferedStream> offered, List<Capture> wanted, Launcher launcher) {
    ObjectNode catalog = Documents.JSON.createObjectNode();
    ArrayNode streams = catalog.putArray("streams");
    Map<String, Capture> byName = new HashMap<>();
    wanted.forEach(capture -> byName.put(capture.request().stream(), capture));
    offered.forEach(stream -> streams.add(select(stream, byName.get(stream.info().name()))));
    Map<String, JsonNode> files = new TreeMap<>();
    files.put(launcher.catalogOption(), catalog);
    wanted.get(0).startingState().ifPresent(state -> files.put("state", state));
    return call(List.of(), files, launcher);
  }

  private static Call call(List<String> arguments, Map<String, JsonNode> files, Launcher launcher) {
    return new Call(arguments, !launcher.commandGives("--config"), files);
  }

  /** Streams that are off stay in the catalog, since a tap may need one as another's parent. */
  private static JsonNode select(OfferedStream stream, @Nullable Capture capture) {
    ObjectNode entry = stream.entry().deepCopy();
    if (!(streamMetadata(entry) instanceof ObjectNode)) {
      if (!entry.path("metadata").isArray()) {
        entry.putArray("metadata");
      }
      ObjectNode item = entry.withArrayProperty("metadata").insertObject(0);
      item.putArray("breadcrumb");
      item.putObject("metadata");
    }
    ObjectNode metadata = (ObjectNode) streamMetadata(entry);
    metadata.put("selected", capture != null);
    // Where taps from before metadata look.
    if (entry.path("schema") instanceof ObjectNode schema) {
      schema.put("selected", capture != null);
    }
    if (capture == null) {
      return entry;
    }
    for (JsonNode item : entry.path("metadata")) {
      if (!item.path("breadcrumb").isEmpty()
          && item.path("metadata") instanceof ObjectNode column) {
        column.put(
            "selected",
            !column.path("inclusion").asText().equals("unsupported")
                && column.path("selected-by-default").asBoolean(true));
      }
    }
    String method = capture.isIncremental() ? "INCREMENTAL" : "FULL_TABLE";
    metadata.put(
        "replication-method", forcedMethod(entry).isEmpty() ? method : forcedMethod(entry));
    if (capture.request().cursor() != null) {
      metadata.put("replication-key", capture.request().cursor());
      entry.put("replication_key", capture.request().cursor()).put("replication_method", method);
    }
    return entry;
  }

  @Override
  public boolean interpret(String type, JsonNode message, Transcript transcript) {
    switch (type) {
      case "STATE" -> {
        if (message.hasNonNull("value")) {
          transcript.checkpointAll(message.path("value"));
        }
      }
      case "SCHEMA" -> {
        transcript.keepAnswer(type, message);
        Capture stream = transcript.capture(message.path("stream").asText(), null);
        if (stream != null) {
          stream.noteMention();
        }
      }
      case "BATCH" ->
          transcript.fail(
              new Problem(
                  ErrorCode.CONNECTOR_FAILED,
                  "The tap wrote its records to batch files, which Rowkeep does not read.",
                  "Take batch_config out of its config."));
      default -> {
        // The specification allows other types. ACTIVATE_VERSION adds nothing to a whole read.
      }
    }
    return true;
  }
}
