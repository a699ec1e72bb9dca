package dev.rowkeep.engine.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.PlainOrigin;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettledChoicesTest {
  private static final class Settling extends PlainOrigin {
    final List<String> recalled = new ArrayList<>();
    private SourceContext context;

    Settling() {
      super("settling");
    }

    @Override
    public Source open(SourceConfig config, SourceContext lent) {
      context = lent;
      return this;
    }

    @Override
    public boolean accepts(SourceConfig config) {
      return config.address().startsWith("settling:");
    }

    @Override
    public ReadResult read(ReadRequest request, Sink sink) {
      recalled.add(context.settled("tab").orElse("none"));
      context.settle("tab", "7");
      sink.json("[{\"id\": 1}]".getBytes(StandardCharsets.UTF_8));
      return ReadResult.DONE;
    }
  }

  @Test
  void aChoiceIsSavedByARealSyncAndLastsUntilTheAddressChanges(@TempDir Path home) {
    Settling origin = new Settling();
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home, origin)) {
      Connections connections = bench.engine.connections();
      SourceConfig source = new SourceConfig("settling:a", Map.of());
      connections.add(
          new Connections.Addition("t", source, null, StreamEdit.NONE), bench.caller, null);

      bench.sync(Flag.DRY_RUN);
      assertThat(bench.engine.statuses().of("t").settled()).isEmpty();
      bench.sync();
      assertThat(bench.engine.statuses().of("t").settled()).isEqualTo(Map.of("tab", "7"));
      assertThat(bench.engine.statuses().of("t").settings()).isEmpty();
      assertThat(bench.sync().outcome()).isEqualTo(Outcome.UNCHANGED);

      connections.edit("t", Connections.Edit.NONE.withAddress("settling:b"), bench.caller);
      bench.sync();
      assertThat(origin.recalled).containsExactly("none", "none", "7", "none");
    }
  }
}
