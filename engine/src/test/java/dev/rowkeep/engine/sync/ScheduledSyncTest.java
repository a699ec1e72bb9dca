package dev.rowkeep.engine.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.PlainOrigin;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduledSyncTest {
  private String version = "1";
  private int reads;

  @Test
  void onlyAScheduledSyncTakesTheOriginsWordThatNothingChanged(@TempDir Path home) {
    try (Workbench bench = new Workbench(StoreKind.EMBEDDED, home, new Versioned())) {
      SourceConfig source = new SourceConfig("versioned:", Map.of());
      bench
          .engine
          .connections()
          .add(new Connections.Addition("t", source, null, StreamEdit.NONE), bench.caller, null);
      bench.sync(Flag.SCHEDULED);
      assertThat(bench.sync(Flag.SCHEDULED).outcome()).isEqualTo(Outcome.UNCHANGED);
      assertThat(reads).isEqualTo(1);
      bench.sync();
      assertThat(reads).as("a person's sync").isEqualTo(2);
      bench.edit(Workbench.choose(null, null, "v"));
      bench.sync(Flag.SCHEDULED);
      assertThat(reads).as("after a change of settings").isEqualTo(3);
      version = "2";
      assertThat(bench.sync(Flag.SCHEDULED).added()).isEqualTo(1);
    }
  }

  private final class Versioned extends PlainOrigin {
    Versioned() {
      super("versioned");
    }

    @Override
    public boolean isStillAt(String known) {
      return known.equals(version);
    }

    @Override
    public ReadResult read(ReadRequest request, Sink sink) {
      reads++;
      sink.columns(List.of(Field.untyped("v")));
      try (RowWriter rows = sink.rows()) {
        rows.write(new String[] {version});
      }
      return new ReadResult(null, false, version);
    }
  }
}
