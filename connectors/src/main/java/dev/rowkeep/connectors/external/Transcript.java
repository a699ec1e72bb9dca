package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes what one start of a program prints, and sorts it. One thread writes it; its findings are
 * read once that thread has ended.
 */
final class Transcript {
  private static final Pattern LOOKS_LIKE_A_MESSAGE =
      Pattern.compile("(?i)^\\s*\\{\\s*(\"|$)|\"type\"\\s*:\\s*\"record\"");

  /** Faros's kit sends this as a record of a stream that has been quiet for a minute. */
  private static final byte[] HEARTBEAT =
      "{\"__faros_heartbeat\":true}".getBytes(StandardCharsets.UTF_8);

  private final Protocol protocol;
  private final ProgramConfig config;
  private final Consumer<String> log;
  private final List<Capture> captures;
  private final Map<String, Capture> byLabel = new HashMap<>();
  private final Map<List<String>, JsonNode> answers = new LinkedHashMap<>();
  private final StringBuilder document = new StringBuilder();
  private @Nullable Problem failure;

  /** Without captures it expects an answer to a question, and not records. */
  Transcript(
      Protocol protocol, ProgramConfig config, Consumer<String> log, List<Capture> captures) {
    this.protocol = protocol;
    this.config = config;
    this.log = log;
    this.captures = captures;
    captures.forEach(each -> each.stream().labels().forEach(label -> byLabel.put(label, each)));
  }

  static RowkeepException noCatalog() {
    return new RowkeepException(
        ErrorCode.CONNECTOR_FAILED,
        "The connector printed no catalog of its streams.",
        "Check that the command is right, and that singer: or airbyte: is the protocol it speaks.");
  }

  /** Says whether the line shows the work advancing, which a log line does not. */
  boolean take(byte[] line, int offset, int length) throws IOException {
    Envelope envelope = Envelope.of(line, offset, length, protocol.nestsRecords());
    if (envelope != null && envelope.type.equals("RECORD")) {
      return takeRecord(line, envelope);
    }
    String text = new String(line, offset, length, StandardCharsets.UTF_8);
    if (envelope != null && !envelope.type.isEmpty()) {
      JsonNode message = Documents.parse(text.replaceFirst("^\uFEFF", ""));
      if (message.isMissingNode()) {
        throw ProgramFailures.thrown(ProgramFailures.brokenMessage());
      }
      return protocol.interpret(envelope.type, message, this);
    }
    if (captures.isEmpty() && (!document.isEmpty() || text.stripLeading().startsWith("{"))) {
      if (document.length() + text.length() > Lines.LONGEST) {
        throw Documents.tooLarge();
      }
      // A catalog's indentation can outweigh the rest of it.
      document.append(text.strip());
      return true;
    }
    // Passing over a damaged record would make its row look deleted.
    if (envelope == null && LOOKS_LIKE_A_MESSAGE.matcher(text).find()) {
      throw ProgramFailures.thrown(ProgramFailures.brokenMessage());
    }
    log(text);
    return false;
  }

  private boolean takeRecord(byte[] line, Envelope record) throws IOException {
    int start = record.dataOffset;
    if (record.stream == null || start < 0) {
      throw ProgramFailures.thrown(ProgramFailures.brokenMessage());
    }
    if (Arrays.equals(line, start, start + record.dataLength, HEARTBEAT, 0, HEARTBEAT.length)) {
      return false;
    }
    Capture capture = capture(record.stream, record.namespace);
    if (capture != null) {
      capture.add(line, start, record.dataLength);
    }
    return true;
  }

  /** Null for a stream that was not asked for. */
  @Nullable Capture capture(@Nullable String label, @Nullable String namespace) {
    Capture found = byLabel.get(label);
    String own = found == null ? null : found.stream().namespace();
    return own == null || namespace == null || own.equals(namespace) ? found : null;
  }

  /** After an error, a state may stand past rows that never came. */
  void checkpoint(List<Capture> streams, JsonNode state) {
    if (failure == null) {
      streams.forEach(stream -> stream.checkpoint(state));
    }
  }

  void checkpointAll(JsonNode state) {
    checkpoint(captures, state);
  }

  void log(String text) {
    log.accept(text);
  }

  void replaceConfig(JsonNode changed) {
    config.update(changed);
  }

  /** The first failure is the cause of the others. */
  void fail(Problem problem) {
    failure = failure == null ? problem : failure;
  }

  @Nullable Problem failure() {
    return failure;
  }

  /** Keeps the last message of each type and stream. */
  void keepAnswer(String type, JsonNode message) {
    if (captures.isEmpty()) {
      answers.put(List.of(type, message.path("stream").asText()), message);
    }
  }

  JsonNode answer(String type) {
    return answers.getOrDefault(List.of(type, ""), MissingNode.getInstance());
  }

  List<JsonNode> answers(String type) {
    return answers.entrySet().stream()
        .filter(entry -> entry.getKey().get(0).equals(type))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The JSON that it printed outside any message. */
  JsonNode document() {
    return Documents.parse(document.toString());
  }
}
