package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.connectors.external.OfferedStream.CursorChoice;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.StreamInfo;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The Airbyte protocol, version 0. */
final class Airbyte implements Protocol {
  @Override
  public String name() {
    return "airbyte";
  }

  @Override
  public boolean nestsRecords() {
    return true;
  }

  @Override
  public JsonNode configSchema(Launcher launcher) {
    return launcher.ask(Call.bare("spec")).answer("SPEC").at("/spec/connectionSpecification");
  }

  @Override
  public void check(Launcher launcher) {
    launcher.ask(Call.configured("check"));
  }

  @Override
  public List<OfferedStream> discover(Launcher launcher) {
    JsonNode streams =
        launcher.ask(Call.configured("discover")).answer("CATALOG").at("/catalog/streams");
    if (!streams.isArray()) {
      throw Transcript.noCatalog();
    }
    List<String> names = streams.valueStream().map(entry -> entry.path("name").asText()).toList();
    return streams.valueStream().map(entry -> offer(entry, names)).toList();
  }

  private static OfferedStream offer(JsonNode entry, List<String> allNames) {
    String name = entry.path("name").asText();
    String namespace = Documents.text(entry.path("namespace"));
    boolean clashes = namespace != null && Collections.frequency(allNames, name) > 1;
    String cursor = column(entry.path("default_cursor_field"));
    CursorChoice choice =
        entry.path("source_defined_cursor").asBoolean() ? CursorChoice.SOURCE : CursorChoice.USER;
    StreamInfo info =
        OfferedStream.describe(
            clashes ? namespace + "." + name : name,
            entry.path("json_schema"),
            entry.path("source_defined_primary_key").valueStream().map(Airbyte::column).toList(),
            supports(entry, "incremental") ? choice : CursorChoice.NONE,
            cursor.isEmpty() ? null : cursor);
    return new OfferedStream(info, entry, Set.of(name), namespace);
  }

  private static String column(JsonNode path) {
    return String.join(".", Documents.texts(path));
  }

  private static List<String> path(JsonNode entry, String column) {
    return entry.at("/json_schema/properties").has(column)
        ? List.of(column)
        : List.of(column.split("\\.", -1));
  }

  private static boolean supports(JsonNode entry, String mode) {
    return Documents.texts(entry.path("supported_sync_modes")).contains(mode);
  }

  @Override
  public boolean isShared(JsonNode state) {
    return !state.path("type").asText().equals("STREAM");
  }

  @Override
  public Call readCall(List<OfferedStream> offered, List<Capture> wanted, Launcher launcher) {
    ObjectNode catalog = Documents.JSON.createObjectNode();
    ArrayNode streams = catalog.putArray("streams");
    Set<JsonNode> states = new LinkedHashSet<>();
    for (Capture capture : wanted) {
      streams.add(configure(capture));
      capture.startingState().ifPresent(states::add);
    }
    Map<String, JsonNode> files = new TreeMap<>(Map.of("catalog", catalog));
    if (!states.isEmpty()) {
      JsonNode first = states.iterator().next();
      boolean isLegacy = !first.path("type").asText().matches("STREAM|GLOBAL");
      files.put(
          "state", isLegacy ? first.path("data") : Documents.JSON.createArrayNode().addAll(states));
    }
    return new Call(List.of("read"), true, files);
  }

  private static ObjectNode configure(Capture capture) {
    JsonNode entry = capture.stream().entry();
    // Without a state, a stream that can only be read incrementally sends everything.
    boolean incremental =
        capture.isIncremental()
            || (supports(entry, "incremental") && !supports(entry, "full_refresh"));
    ObjectNode configured = Documents.JSON.createObjectNode();
    configured.set("stream", entry);
    configured.put("sync_mode", incremental ? "incremental" : "full_refresh");
    configured.put("destination_sync_mode", incremental ? "append" : "overwrite");
    String cursor = capture.request().cursor();
    configured.putPOJO(
        "cursor_field",
        cursor == null ? Documents.texts(entry.path("default_cursor_field")) : path(entry, cursor));
    configured.putPOJO(
        "primary_key", capture.request().key().stream().map(part -> path(entry, part)).toList());
    return configured;
  }

  @Override
  public boolean interpret(String type, JsonNode message, Transcript transcript) {
    switch (type) {
      case "LOG" -> {
        JsonNode log = message.path("log");
        transcript.log(log.path("level").asText("INFO") + " " + log.path("message").asText());
      }
      case "TRACE" -> trace(message.path("trace"), transcript);
      case "CONTROL" -> transcript.replaceConfig(message.at("/control/connectorConfig/config"));
      case "CONNECTION_STATUS" -> {
        // A source that fails its check still exits with 0, in a read too.
        if (message.at("/connectionStatus/status").asText().equals("FAILED")) {
          transcript.fail(
              ProgramFailures.refusal(message.at("/connectionStatus/message").asText()));
        }
      }
      case "STATE" -> {
        farosStatus(message, transcript);
        state(message.path("state"), transcript);
      }
      default -> transcript.keepAnswer(type, message);
    }
    return type.equals("STATE") || message.at("/trace/type").asText().equals("STREAM_STATUS");
  }

  private static void trace(JsonNode trace, Transcript transcript) {
    JsonNode error = trace.path("error");
    if (trace.path("type").asText().equals("ERROR")) {
      Stream.of("message", "internal_message", "stack_trace")
          .map(field -> error.path(field).asText(""))
          .filter(text -> !text.isBlank())
          .forEach(text -> transcript.log("ERROR " + text));
      String text = error.path("message").asText("");
      Problem problem =
          error.path("failure_type").asText().equals("config_error")
              ? ProgramFailures.refusal(text)
              : ProgramFailures.reported(text);
      if (error.path("stream_descriptor").has("name")) {
        find(error.path("stream_descriptor"), transcript).ifPresent(stream -> stream.fail(problem));
      } else {
        transcript.fail(problem);
      }
    }
    JsonNode status = trace.path("stream_status");
    find(status.path("stream_descriptor"), transcript)
        .ifPresent(
            stream -> {
              switch (status.path("status").asText()) {
                case "COMPLETE" -> stream.mark(Capture.Status.COMPLETE);
                case "INCOMPLETE" -> stream.mark(Capture.Status.INCOMPLETE);
                default -> stream.mark(Capture.Status.STARTED);
              }
            });
  }

  /** Sources built on Faros's kit report failures beside a state, and then exit with 0. */
  private static void farosStatus(JsonNode message, Transcript transcript) {
    JsonNode stream = message.path("streamStatus");
    String summary = message.at("/sourceStatus/message/summary").asText("");
    if (stream.path("status").asText().equals("ERROR")) {
      find(stream, transcript).ifPresent(found -> found.fail(ProgramFailures.reported(summary)));
    } else if (stream.path("status").asText().equals("SUCCESS")) {
      find(stream, transcript).ifPresent(found -> found.mark(Capture.Status.COMPLETE));
    } else if (message.at("/sourceStatus/status").asText().equals("ERRORED")) {
      transcript.fail(ProgramFailures.reported(summary));
    }
  }

  private void state(JsonNode sent, Transcript transcript) {
    if (sent instanceof ObjectNode state) {
      state.retain("type", "stream", "global", "data");
      if (!isShared(state)) {
        find(state.at("/stream/stream_descriptor"), transcript)
            .ifPresent(stream -> transcript.checkpoint(List.of(stream), state));
      } else if (state.hasNonNull("global") || state.hasNonNull("data")) {
        transcript.checkpointAll(state);
      }
    }
  }

  private static Optional<Capture> find(JsonNode descriptor, Transcript transcript) {
    return Optional.ofNullable(
        transcript.capture(
            Documents.text(descriptor.path("name")), Documents.text(descriptor.path("namespace"))));
  }
}
