package dev.rowkeep.connectors.external;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.Fuzz;
import dev.rowkeep.testkit.RecordingSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a tap or a source prints, arriving in pieces of any size. */
class MessagesFuzzTest {
  private static final String[] WORDS = {
    "{", "}", "[", "]", ":", "null", "\"type\":\"RECORD\"", "data"
  };
  private static final String[] OTHERS = {
    "INFO starting",
    "{'type':'STATE','value':{'s':1}}",
    "{'type':'SCHEMA','stream':'s','schema':{}}",
    "{'type':'LOG','log':{'level':'INFO','message':'hello'}}",
    "{'type':'STATE','state':{'type':'STREAM','stream':{'stream_descriptor':{'name':'s'},'stream_state':{'n':1}}}}",
    "{'type':'STATE','state':{'type':'GLOBAL','global':{'shared_state':1,'stream_states':[]}}}",
    "{'type':'TRACE','trace':{'type':'STREAM_STATUS','stream_status':{'stream_descriptor':{'name':'s'},'status':'STARTED'}}}",
    "{'type':'CONTROL','control':{'connectorConfig':{'config':{'token':'new'}}}}"
  };

  private final Random random = Fuzz.random();
  @TempDir Path folder;

  static List<Protocol> protocols() {
    return List.of(new Singer(), new Airbyte());
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void everyRecordArrivesAsItWasSent(Protocol protocol) {
    for (int round = 0; round < Fuzz.rounds(300); round++) {
      List<JsonNode> records = new ArrayList<>();
      StringBuilder output = new StringBuilder();
      for (int left = random.nextInt(8); left > 0; left--) {
        JsonNode record = record();
        records.add(record);
        for (String line :
            List.of(other(), message(protocol, "s", record), message(protocol, "off", record()))) {
          output.append(line).append(Fuzz.pick(random, "\n", "\r\n", "\n\n"));
        }
      }
      assertThat(read(protocol, output.toString())).as(output.toString()).isEqualTo(records);
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aRecordThatIsCutShortOrRunsIntoAnotherLineFailsTheRead(Protocol protocol) {
    for (int round = 0; round < Fuzz.rounds(500); round++) {
      String whole = message(protocol, "s", record());
      String text =
          Fuzz.pick(
              random,
              whole.substring(0, 1 + random.nextInt(whole.length() - 1)),
              other() + whole,
              whole + other());
      assertThat(Fuzz.isAccepted(text, () -> read(protocol, text))).as(text).isFalse();
    }
  }

  @ParameterizedTest
  @MethodSource("protocols")
  void aDamagedMessageIsTakenOrRefusedWithItsCause(Protocol protocol) {
    int taken = 0;
    for (int round = 0; round < Fuzz.rounds(2000); round++) {
      String text =
          random.nextBoolean()
              ? Fuzz.mutate(random, other(), "e9999999999", "[", ":")
              : Fuzz.mutate(random, message(protocol, "s", record()), WORDS);
      taken += Fuzz.isAccepted(text, () -> read(protocol, text)) ? 1 : 0;
    }
    assertThat(taken).isBetween(Fuzz.rounds(200), Fuzz.rounds(1800));
  }

  private String other() {
    return Fuzz.pick(random, OTHERS).replace('\'', '"');
  }

  private JsonNode record() {
    ObjectNode record = Documents.JSON.createObjectNode().put("id", random.nextInt());
    record
        .putObject(Fuzz.pick(random, "record", "data", "type"))
        .put("stream", Fuzz.text(random, 4, WORDS));
    return record;
  }

  private String message(Protocol protocol, String stream, JsonNode record) {
    String name = "\"stream\": \"" + stream + '"';
    return protocol.nestsRecords()
        ? shuffled("\"type\": \"RECORD\"", "\"record\":" + shuffled(name, "\"data\": " + record))
        : shuffled("\"type\":\"RECORD\"", name, "\"record\": " + record);
  }

  private String shuffled(String... fields) {
    Collections.shuffle(Arrays.asList(fields), random);
    return "{" + String.join(",", fields) + "}";
  }

  private List<JsonNode> read(Protocol protocol, String output) {
    JsonNode none = Documents.JSON.createObjectNode();
    StreamInfo info =
        OfferedStream.describe("s", none, List.of(), OfferedStream.CursorChoice.NONE, null);
    InputStream inPieces =
        new ByteArrayInputStream(output.getBytes(StandardCharsets.UTF_8)) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return super.read(buffer, offset, Math.min(length, 1 + random.nextInt(200)));
          }
        };
    try (Capture capture =
        new Capture(
            new OfferedStream(info, none, Set.of("s"), null),
            ReadRequest.all("s"),
            folder.resolve("s"))) {
      Lines.read(
          inPieces,
          new Transcript(protocol, ProgramConfig.none(), line -> {}, List.of(capture))::take);
      RecordingSink sink = new RecordingSink();
      capture.deliverRest(capture.size(), sink);
      return sink.records();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
