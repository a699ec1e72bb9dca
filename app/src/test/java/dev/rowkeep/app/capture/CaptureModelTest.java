package dev.rowkeep.app.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.testkit.Eventually;
import dev.rowkeep.testkit.Fuzz;
import dev.rowkeep.testkit.MySqlServer.Maker;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays random writes, long and rolled-back transactions, schema changes, kills and restarts at a
 * real database. Both stores follow it in each mode, and must equal it after every sync.
 */
class CaptureModelTest {
  /** Each round has these in a new order. Each comes with some writes, and then a sync. */
  private static final String ROUND =
      "write write write write slow slow slow slow alter alter alter restart kill";

  /** A connection, named for its mode. A quick one must mostly read only what changed. */
  private record Copy(String mode, boolean isQuick) {}

  @TempDir Path folder;
  private final Random random = Fuzz.random();
  private final Map<String, Integer> quickReads = new HashMap<>();
  private final StringBuilder story = new StringBuilder();
  private List<Keeper> keepers;
  private List<Copy> copies;
  private Writer writer;
  private int kills;

  @Test
  void postgres() throws Exception {
    Server server = Server.postgres();
    try {
      play(server, new Copy("overwrite", true), new Copy("mirror", true), new Copy("log", true));
    } finally {
      server.shutDown().run();
    }
  }

  @Test
  void mySql() throws Exception {
    play(Server.mySql(Maker.MYSQL), new Copy("overwrite", false), new Copy("log", true));
  }

  @Test
  void mariaDb() throws Exception {
    play(Server.mySql(Maker.MARIADB), new Copy("overwrite", false), new Copy("log", true));
  }

  private void play(Server server, Copy... modes) throws Exception {
    try (Writer source = new Writer(server, random);
        Keeper embedded = new Keeper(folder, false);
        Keeper onPostgres = new Keeper(folder, true)) {
      writer = source;
      keepers = List.of(embedded, onPostgres);
      copies = List.of(modes);
      for (Keeper keeper : keepers) {
        for (Copy copy : copies) {
          keeper.json(
              "add",
              copy.mode(),
              server.database().address(),
              "--mode",
              copy.mode(),
              "--guard",
              "off");
        }
      }
      int syncs = 0;
      for (int round = Fuzz.rounds(1); round > 0; round--) {
        List<String> events = new ArrayList<>(List.of(ROUND.split(" ")));
        Collections.shuffle(events, random);
        for (String event : events) {
          happen(event);
          syncAndCompare();
          syncs++;
        }
      }
      writer.endSlow();
      syncAndCompare();
      for (Copy copy : copies) {
        if (copy.isQuick()) {
          assertThat(quickReads.get(copy.mode()))
              .as(copy.mode())
              .isGreaterThan(syncs * keepers.size() / 2);
        }
      }
    }
  }

  private void happen(String event) throws Exception {
    writer.write();
    switch (event) {
      case "slow" -> writer.writeSlowly();
      case "alter" -> writer.alter();
      case "restart" -> writer.restart();
      case "kill" -> killSyncs(copies.get(copies.size() - 1 - kills++ % copies.size()));
      default -> {}
    }
    writer.write();
  }

  /** Kills a sync on each store, some time after they have reached the source. */
  private void killSyncs(Copy copy) throws Exception {
    story.append("\n-- kill ").append(copy.mode());
    List<Process> syncs = new ArrayList<>();
    try {
      for (Keeper keeper : keepers) {
        syncs.add(keeper.start("sync", copy.mode()));
      }
      Eventually.until(
          "both syncs have begun",
          () ->
              writer.visitors() + syncs.stream().filter(sync -> !sync.isAlive()).count()
                  >= syncs.size());
      Waits.pause(Duration.ofMillis(random.nextInt(900)), Progress.NONE);
    } finally {
      syncs.forEach(sync -> sync.destroyForcibly().onExit().join());
    }
  }

  private void syncAndCompare() throws SQLException {
    story.append('\n').append(writer.takeDiary()).append("\n-- sync");
    for (Keeper keeper : keepers) {
      for (Copy copy : copies) {
        keeper.reads.take();
        keeper.json("sync", copy.mode());
        List<String> reads = keeper.reads.take();
        boolean wasQuick = reads.contains("items changes") && !reads.contains("items all");
        quickReads.merge(copy.mode(), wasQuick ? 1 : 0, Integer::sum);
        for (String table : Writer.TABLES) {
          List<Map<String, String>> rows = writer.rows(table);
          Set<String> columns = rows.isEmpty() ? Set.of() : rows.get(0).keySet();
          assertThat(keeper.json("rows", copy.mode() + "/" + table, "--as-text").valueStream())
              .map(row -> cells(row, columns))
              .as(() -> "%s in %s on %s, after:%s".formatted(table, copy.mode(), keeper, story))
              .containsExactlyInAnyOrderElementsOf(rows);
        }
      }
    }
  }

  /** A table also keeps the columns that its source has dropped. */
  private static Map<String, String> cells(JsonNode row, Set<String> columns) {
    Map<String, String> cells = new TreeMap<>();
    columns.forEach(column -> cells.put(column, row.path(column).asText("no such column")));
    return cells;
  }
}
