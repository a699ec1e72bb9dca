package dev.rowkeep.connectors.external;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.SourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

/** Holds both protocols to the contract, with programs that print what a test prepared. */
class ProgramContractTest {
  @TempDir Path folder;

  @Nested
  class SingerTap extends Contract {
    SingerTap() {
      super(
          new Singer(),
          "{\"streams\": [{\"stream\": \"s\", \"schema\": {}}]}",
          "{\"type\": \"RECORD\", \"stream\": \"s\", \"record\": %s}\n");
    }
  }

  @Nested
  class AirbyteSource extends Contract {
    AirbyteSource() {
      super(
          new Airbyte(),
          "{\"type\": \"CATALOG\", \"catalog\": {\"streams\": [{\"name\": \"s\"}]}}",
          "{\"type\": \"RECORD\", \"record\": {\"stream\": \"s\", \"data\": %s}}\n");
    }
  }

  abstract class Contract extends SourceContract {
    private final Protocol protocol;
    private final String catalog;
    private final String message;

    Contract(Protocol protocol, String catalog, String message) {
      this.protocol = protocol;
      this.catalog = catalog;
      this.message = message;
    }

    @Override
    protected Origin originWith(List<@Nullable String> values) throws IOException {
      return printing(values, 0);
    }

    @Override
    protected Origin originThatBreaksMidway() throws IOException {
      return printing(Arrays.asList("a", "b"), 1);
    }

    private Origin printing(List<@Nullable String> values, int status) throws IOException {
      StringBuilder records = new StringBuilder();
      for (String value : values) {
        ObjectNode record = Documents.JSON.createObjectNode().put("v", value);
        records.append(message.replace("%s", record.toString()));
      }
      Files.writeString(folder.resolve("catalog"), catalog);
      Files.writeString(folder.resolve("records"), records);
      String script =
          "cd \"$0\"; case $* in *discover*) cat catalog ;; *) cat records; exit %d ;; esac"
              .formatted(status);
      Command command = new Command(List.of("sh", "-c", script, folder.toString()));
      SourceConfig config = new SourceConfig(protocol.name() + ":" + command.line(), Map.of());
      return new Origin(
          new ProgramConnector(protocol).open(config, new FakeSourceContext(folder)), "s", "v");
    }
  }
}
