package dev.rowkeep.engine.sync.shortcut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.PlainOrigin;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parsing only unseen records must give just what comparing the whole file gives. */
@OnBothStores
class RecordShortcutTest {
  private static final int ROWS = 300;
  private static final String PADDING = "p".repeat(1000);
  private static final List<String> CELLS =
      List.of(
          "plain",
          "\"a,b\"",
          "\"two\nlines\"",
          "\"say \"\"hi\"\"\"",
          "3\" pipe",
          "",
          "\"cr\r\nlf\"",
          "é");

  @Parameter StoreKind kind;
  @TempDir Path folder;

  private final Random random = new Random(Long.getLong("rowkeep.model.seed", 1));
  private final List<String> lines = new ArrayList<>();
  private final AtomicLong parsed = new AtomicLong();
  private int nextKey;

  @ParameterizedTest
  @CsvSource({"MIRROR,id", "MIRROR,", "OVERWRITE,id"})
  void agreesWithAFullComparison(Mode mode, String key) throws IOException {
    IntStream.range(0, ROWS).forEach(i -> lines.add(line(nextKey++)));
    lines.add(line(7));
    save();
    try (Workbench quick = connect("quick", mode, key);
        Workbench full = connect("full", mode, key)) {
      int shortcuts = 0;
      List<String> dropped = new ArrayList<>();
      for (int step = 0; step < 10; step++) {
        parsed.set(0);
        StreamResult result = sync(quick);
        shortcuts += parsed.get() < ROWS ? 1 : 0;
        assertThat(result.error()).isNull();
        assertThat(result)
            .usingRecursiveComparison()
            .ignoringFields("seconds")
            .isEqualTo(full.sync(Flag.ACCEPT, Flag.FORCE));
        assertThat(quick.lines(RowsQuery.State.ALL)).isEqualTo(full.lines(RowsQuery.State.ALL));
        assertThat(quick.ids()).isEqualTo(full.ids());
        edit(step, dropped);
        save();
      }
      assertThat(shortcuts).isGreaterThanOrEqualTo(5);
    }
  }

  @Test
  void aDamagedCacheOrABadQuoteFallsBackToTheWholeFile() throws IOException {
    IntStream.range(0, ROWS).forEach(i -> lines.add(i + ",1,x," + PADDING));
    save();
    try (Workbench bench = connect("quick", Mode.MIRROR, "id")) {
      sync(bench);
      lines.set(200, "200,1,\"open," + PADDING);
      save();
      assertThat(sync(bench).error().message()).contains("line 202");
      try (Stream<Path> files = Files.list(folder.resolve("quick/cache"))) {
        Path cache = files.findAny().orElseThrow();
        byte[] bytes = Files.readAllBytes(cache);
        bytes[ROWS * 20]++;
        Files.write(cache, bytes);
      }
      lines.set(200, "200,2,x," + PADDING);
      save();
      parsed.set(0);
      assertThat(sync(bench).sentence()).startsWith("1 updated;");
      assertThat(parsed).hasValue(ROWS);
    }
  }

  private void edit(int step, List<String> dropped) {
    for (int i = 0; i < 3; i++) {
      lines.add(random.nextInt(lines.size()), line(nextKey++));
      int edited = random.nextInt(lines.size());
      lines.set(edited, line(Integer.parseInt(lines.get(edited).split(",")[0])));
      dropped.add(lines.remove(random.nextInt(lines.size())));
      lines.add(random.nextInt(lines.size()), lines.remove(random.nextInt(lines.size())));
    }
    lines.add(random.nextInt(lines.size()), dropped.remove(0));
    switch (step) {
      case 1 -> lines.add(3, lines.get(70));
      case 3 -> lines.add(5, line(Integer.parseInt(lines.get(80).split(",")[0])));
      case 4 -> lines.remove(5);
      case 5 -> Collections.shuffle(lines, random);
      case 6 -> lines.add(9, nextKey++ + ",1.25,wider," + PADDING);
      case 8 -> lines.add(9, ",,,");
      default -> Collections.rotate(lines, step);
    }
  }

  private String line(int key) {
    return key
        + ","
        + random.nextInt(1000)
        + ","
        + CELLS.get(random.nextInt(CELLS.size()))
        + ","
        + PADDING;
  }

  private void save() throws IOException {
    Files.writeString(folder.resolve("data.csv"), "id,n,text,padding\n" + String.join("\n", lines));
  }

  private Workbench connect(String home, Mode mode, String key) {
    Workbench bench = new Workbench(kind, folder.resolve(home), new FileOrigin());
    StreamEdit choices =
        Workbench.choose(mode, null, key == null ? new String[0] : new String[] {key});
    bench
        .engine
        .connections()
        .add(
            new Connections.Addition("t", new SourceConfig("file:", Map.of()), null, choices),
            bench.caller,
            null);
    return bench;
  }

  private StreamResult sync(Workbench bench) {
    Progress counting =
        new Progress() {
          @Override
          public void bytes(long done, long total) {}

          @Override
          public void rows(long more) {
            parsed.addAndGet(more);
          }
        };
    return bench
        .engine
        .syncs()
        .sync(new SyncRequest("t", null, Set.of(Flag.ACCEPT), Map.of(), counting), opened -> {})
        .streams()
        .get(0);
  }

  private final class FileOrigin extends PlainOrigin {
    FileOrigin() {
      super("file");
    }

    @Override
    public ReadResult read(ReadRequest request, Sink sink) {
      sink.file(new SpooledFile(folder.resolve("data.csv"), "data.csv", null, false));
      return ReadResult.DONE;
    }
  }
}
