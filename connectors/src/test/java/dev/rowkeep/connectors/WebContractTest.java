package dev.rowkeep.connectors;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.LoopbackOrigin.Seen;
import dev.rowkeep.testkit.MockGoogle;
import dev.rowkeep.testkit.MockTab;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.SourceContract;
import dev.rowkeep.testkit.saas.MockSaas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** The file, URL, Google Sheets and API sources keep the connector contract. */
class WebContractTest {
  @TempDir Path folder;
  private final LoopbackOrigin server = new LoopbackOrigin();
  private final MockGoogle google = new MockGoogle(MockTab.of(0, "Team", "v"));

  @AfterEach
  void stop() {
    server.close();
    google.close();
  }

  private SourceContract.Origin open(String address, Map<String, String> settings) {
    SourceConfig config = new SourceConfig(address, settings);
    Connector connector =
        BuiltInConnectors.all().stream().filter(c -> c.accepts(config)).findFirst().orElseThrow();
    return new SourceContract.Origin(
        connector.open(config, new FakeSourceContext(folder)), StreamInfo.LONE, "v");
  }

  private static String csv(List<@Nullable String> values) {
    return values.stream()
        .map(value -> value == null ? "\n" : '"' + value.replace("\"", "\"\"") + "\"\n")
        .collect(joining("", "v\n", ""));
  }

  @Nested
  class LocalFile extends SourceContract {
    @Override
    protected Origin originWith(List<@Nullable String> values) throws IOException {
      Path file = Files.writeString(folder.resolve("a.csv"), csv(values));
      return open(file.toString(), Map.of());
    }

    /** The file goes once its stream has been found. */
    @Override
    protected Origin originThatBreaksMidway() throws IOException {
      Source source = originWith(Arrays.asList("a")).source();
      Source vanishing =
          new Source() {
            @Override
            public List<StreamInfo> discover() {
              return source.discover();
            }

            @Override
            public ReadResult read(ReadRequest request, Sink sink) {
              assertThat(folder.resolve("a.csv").toFile().delete()).isTrue();
              return source.read(request, sink);
            }
          };
      return new Origin(vanishing, StreamInfo.LONE, "v");
    }
  }

  @Nested
  class Url extends SourceContract {
    @Override
    protected Origin originWith(List<@Nullable String> values) {
      server.serve(csv(values));
      return open(server.url("a.csv"), Map.of());
    }

    @Override
    protected Origin originThatBreaksMidway() {
      server.serve(Answer.csv("v\na\n").withStatus(206));
      return open(server.url("a.csv"), Map.of());
    }
  }

  @Nested
  class SharedSheet extends SourceContract {
    private Origin exporting(Answer answer) {
      google.override(request -> Optional.of(answer.chunked()));
      return open(google.link("/edit#gid=0"), Map.of());
    }

    @Override
    protected Origin originWith(List<@Nullable String> values) {
      return exporting(Answer.csv(csv(values)));
    }

    @Override
    protected Origin originThatBreaksMidway() {
      return exporting(Answer.csv("v\na\nb\n").cut(2));
    }
  }

  @Nested
  class PrivateSheet extends SourceContract {
    private Origin answering(Function<Seen, Optional<Answer>> ranges) throws Exception {
      google.override(r -> r.query().containsKey("ranges") ? ranges.apply(r) : Optional.empty());
      return open(google.link("/edit#gid=0"), Map.of("service-account", google.newKeyFile()));
    }

    @Override
    protected Origin originWith(List<@Nullable String> values) throws Exception {
      ObjectNode body =
          MockSaas.json("{sheets: [{properties: {gridProperties: {rowCount: 99}}, data: [{}]}]}");
      ArrayNode rows = body.withArray("/sheets/0/data/0/rowData");
      for (String value : Stream.concat(Stream.of("v"), values.stream()).toList()) {
        ArrayNode cells = rows.addObject().putArray("values");
        cells.addObject().put("formattedValue", "filled");
        if (value != null && !value.isEmpty()) {
          cells.addObject().put("formattedValue", value);
        }
      }
      return answering(request -> Optional.of(Answer.json(body.toString())));
    }

    @Override
    protected Origin originThatBreaksMidway() throws Exception {
      google.setTabs(new MockTab(0, "Team", Collections.nCopies(3000, "v")));
      return answering(
          request ->
              Optional.of(MockGoogle.error(500, "Internal error"))
                  .filter(error -> !request.parameter("ranges").contains("!1:")));
    }

    @Override
    protected boolean hasEmptyText() {
      return false;
    }

    @Override
    protected List<@Nullable String> cells(RecordingSink sink, String column) throws IOException {
      try (ReadableWorkbook book = new ReadableWorkbook(sink.files().get(0).path().toFile())) {
        List<@Nullable String> cells = new ArrayList<>();
        for (Row row : book.getFirstSheet().read()) {
          // This reader leaves xlsx's escape for a carriage return as it is.
          String text = row.hasCell(1) ? row.getCellText(1).replace("_x000D_", "\r") : "";
          cells.add(text.isEmpty() ? null : text);
        }
        return cells.subList(1, cells.size());
      }
    }
  }

  @Nested
  class Api extends SourceContract {
    @Override
    protected Origin originWith(List<@Nullable String> values) {
      server.answer(
          request -> {
            ObjectNode page = MockSaas.json("{data: []}");
            int at = Integer.parseInt(request.parameter("offset"));
            for (int i = at; i < Math.min(at + 2, values.size()); i++) {
              page.withArray("/data").addObject().put("v", values.get(i));
            }
            return Answer.json(page.toString());
          });
      return open(server.url("a"), Map.of("paging", "offset"));
    }

    @Override
    protected Origin originThatBreaksMidway() {
      server.serve(Answer.json("[{\"v\": \"a\"}]"), Answer.status(500));
      return open(server.url("a"), Map.of("paging", "offset"));
    }
  }
}
