package dev.rowkeep.engine.sync.shortcut;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.fixture.OnBothStores;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.Mode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a vendor does to a folder, the table is what reading all its files anew would give. */
@OnBothStores
class FolderModelTest {
  private static final int STEPS = Integer.getInteger("rowkeep.model.steps", 14);

  private record Row(String id, String value, String file) {}

  @Parameter StoreKind kind;
  @TempDir Path home;

  private final Random random = new Random(Long.getLong("rowkeep.model.seed", 1));
  private final ScriptedFolder folder = new ScriptedFolder();
  private final Map<String, List<Row>> rows = new TreeMap<>();
  private int day = 100;

  @ParameterizedTest
  @CsvSource({"MIRROR,id", "MIRROR,", "OVERWRITE,id", "OVERWRITE_DEDUP,id"})
  void agreesWithTheModel(Mode mode, String key) {
    try (Workbench bench = new Workbench(kind, home, folder)) {
      write("a", day);
      write("c", day);
      folder.connect(
          bench,
          Map.of(),
          key == null ? Workbench.choose(mode, null) : Workbench.choose(mode, null, key));
      boolean newestWins = key != null && mode != Mode.OVERWRITE;
      for (int step = 0; step < STEPS; step++) {
        StreamResult result = bench.sync(Flag.ACCEPT);

        assertThat(result.error()).isNull();
        assertThat(live(bench))
            .as("step %d of %s", step, folder.files)
            .isEqualTo(model(newestWins));
        assertThat(result.duplicates()).isEqualTo(newestWins ? duplicates() : 0);
        assertThat(bench.table().tally().live()).isEqualTo(model(newestWins).size());
        do {
          change(bench);
        } while (random.nextInt(4) == 0);
      }
    }
  }

  private void change(Workbench bench) {
    String name = Character.toString('a' + random.nextInt(6));
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> {
        if (rows.size() > 1) {
          rows.remove(name);
          folder.files.remove(name);
        }
      }
      case 3, 4 -> write(name, random.nextInt(day));
      case 5 -> bench.sync(Flag.DRY_RUN);
      case 6 -> Folders.delete(home.resolve("cache"));
      default -> write(name, day += random.nextInt(2));
    }
  }

  /** Most keys are the file's own, so that some syncs need no other file. */
  private void write(String name, int modified) {
    List<Row> own = new ArrayList<>();
    for (int row = random.nextInt(6); row >= 0; row--) {
      String id = (random.nextInt(3) == 0 ? "k" : name) + random.nextInt(5);
      own.add(new Row(random.nextInt(15) == 0 ? "" : id, "" + random.nextInt(3), name));
    }
    rows.put(name, own);
    List<String> form =
        List.of(
                List.of("id,v\n", "%s,%s\n"),
                List.of("id,v\n", "%s,%s\n"),
                List.of("id,v\r\n", "%s,%s\r\n"),
                List.of("v;id\n", "%2$s;%1$s\n"),
                List.of("id,v\n", "%s,%s\n,\n"))
            .get(random.nextInt(5));
    folder.put(
        name,
        form.get(0)
            + own.stream().map(row -> form.get(1).formatted(row.id, row.value)).collect(joining()),
        modified);
  }

  private List<Row> model(boolean newestWins) {
    Map<String, Row> winners = new HashMap<>();
    rows.keySet().stream()
        .sorted(Comparator.comparing(name -> folder.files.get(name).modified()))
        .forEach(name -> rows.get(name).forEach(row -> winners.merge(row.id, row, this::winner)));
    Set<String> seen = new HashSet<>();
    return rows.values().stream()
        .flatMap(List::stream)
        .filter(
            row ->
                !newestWins
                    || row.id.isEmpty()
                    || (winners.get(row.id).equals(row) && seen.add(row.id)))
        .toList();
  }

  private Row winner(Row earlier, Row later) {
    return earlier.file.equals(later.file) ? earlier : later;
  }

  private long duplicates() {
    List<String> keys =
        rows.values().stream()
            .flatMap(List::stream)
            .filter(row -> !row.id.isEmpty())
            .map(row -> row.file + " " + row.id)
            .toList();
    return keys.size() - Set.copyOf(keys).size();
  }

  private static List<Row> live(Workbench bench) {
    return bench
        .json("t", RowsQuery.State.LIVE, Export.Flag.AS_TEXT)
        .valueStream()
        .map(
            row ->
                new Row(row.get("id").asText(), row.get("v").asText(), row.get("_file").asText()))
        .toList();
  }
}
