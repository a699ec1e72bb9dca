package dev.rowkeep.app.matrix;

import static dev.rowkeep.testkit.TableModel.CURSOR;
import static dev.rowkeep.testkit.TableModel.KEY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.cli.KeptEngine;
import dev.rowkeep.app.matrix.Source.Trait;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TableModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes every {@link Source} from real bytes to rows, through the same changes, in each of its
 * modes and on both stores. {@code -Drowkeep.matrix=xlsx} runs only the cases whose names, such as
 * "postgresql xlsx mirror keyless", hold that pattern.
 */
class MatrixTest {
  private static final String ONLY = System.getProperty("rowkeep.matrix", "");
  private static final List<String> NOTES =
      Arrays.asList("plain", "a,\"b\"\nc", null, "Zoë 東京", "007", "it's\there");
  private static final Map<String, KeptEngine> ENGINES = new HashMap<>();

  @TempDir static Path homes;

  private final List<String> header = new ArrayList<>(List.of(KEY, CURSOR, "name", "note"));
  private final List<Map<String, String>> rows = new ArrayList<>();
  private long time;

  private enum Step {
    LOAD,
    EDIT,
    REORDER,
    DELETE,
    CHANGE_COLUMNS,
    NOTHING
  }

  private record Case(String store, Source source, Mode mode, boolean keyed) {
    @Override
    public String toString() {
      return "%s %s %s %s".formatted(store, source, Slugs.of(mode), keyed ? "keyed" : "keyless");
    }
  }

  static Stream<Arguments> cases() {
    List<Case> cases = new ArrayList<>();
    for (String store : List.of("embedded", "postgresql")) {
      for (Source source : Source.ALL) {
        source.modes().forEach(mode -> cases.add(new Case(store, source, mode, mode.usesKey())));
        cases.add(new Case(store, source, Mode.MIRROR, false));
      }
    }
    cases.removeIf(
        each ->
            each.source().has(Trait.BRIEF)
                && !each.equals(new Case("embedded", each.source(), Mode.MIRROR, true)));
    cases.removeIf(each -> each.source().has(Trait.LOG) && each.mode() != Mode.LOG);
    return cases.stream()
        .filter(each -> each.toString().matches(".*\\b(" + ONLY + ")\\b.*"))
        .map(Arguments::of);
  }

  @AfterAll
  static void closeEngines() {
    ENGINES.values().forEach(KeptEngine::close);
    ENGINES.clear();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void tableFollowsTheOrigin(Case given, @TempDir Path folder) throws Exception {
    KeptEngine rowkeep = ENGINES.computeIfAbsent(given.store(), MatrixTest::open);
    String name = given.toString().replaceAll("\\W", "_");
    TableModel model = new TableModel(given.mode(), given.keyed());
    Set<Long> everSeen = new HashSet<>();
    try (Origin origin = given.source().opener().apply(folder)) {
      origin.serve(rowkeep, name);
      for (Step step : Step.values()) {
        change(step, given.mode());
        Content content = new Content(header, rows);
        origin.hold(content);
        JsonNode run =
            rowkeep.json(
                step == Step.LOAD
                    ? add(name, origin, given)
                    : List.of("sync", name, "--json", "--accept"));
        String where = given + ", " + step;
        follow(model, given, step, content, run.at("/streams/0"), where);
        JsonNode stored =
            rowkeep.json(List.of("rows", name, "--state=all", "--as-text", "--meta", "--json"));
        List<Long> order = model.check(stored, everSeen, where);
        if (given.source().has(Trait.FILE)) {
          assertThat(order).as(where).isEqualTo(model.liveIds());
        }
      }
      JsonNode offered = rowkeep.json(List.of("streams", name, "--json")).at("/0/modes");
      assertThat(offered.valueStream().map(JsonNode::asText))
          .as("the modes that the matrix must try")
          .hasSameElementsAs(given.source().modes().stream().map(Slugs::of).toList());
    }
  }

  private static KeptEngine open(String store) {
    return new KeptEngine(
        homes.resolve(store),
        store.equals("embedded")
            ? Map.of()
            : Map.of("ROWKEEP_STORE", PostgresServer.shared().newDatabase().address()));
  }

  private static List<String> add(String name, Origin origin, Case given) {
    List<String> command = new ArrayList<>(List.of("add", name));
    command.addAll(origin.arguments());
    command.addAll(List.of("--json", "--mode", Slugs.of(given.mode())));
    command.addAll(given.keyed() ? List.of("--key", KEY) : List.of());
    command.addAll(given.mode().needsCursor() ? List.of("--cursor", CURSOR) : List.of());
    return command;
  }

  private void change(Step step, Mode mode) {
    switch (step) {
      case LOAD -> NOTES.forEach(note -> rows.add(newRow(note)));
      case EDIT -> {
        touch(rows.get(1)).put("name", "edited");
        touch(rows.get(3)).put("note", null);
        rows.add(0, newRow("on top"));
      }
      case REORDER -> Collections.rotate(rows, 2);
      case DELETE -> rows.remove(2);
      case CHANGE_COLUMNS -> {
        header.remove("note");
        header.add(1, "size");
        rows.forEach(row -> row.remove("note"));
        rows.subList(1, 3).forEach(row -> row.put("size", "large"));
        if (mode.needsCursor()) {
          rows.forEach(this::touch);
        }
      }
      case NOTHING -> {}
    }
  }

  private Map<String, String> newRow(String note) {
    Map<String, String> row = touch(new HashMap<>());
    row.put(KEY, Long.toString(100 - time));
    row.put("name", "item " + time);
    row.put("note", note);
    return row;
  }

  private Map<String, String> touch(Map<String, String> row) {
    row.put(CURSOR, Long.toString(++time));
    return row;
  }

  /** Brings the model up to date, and holds the run's result to it. */
  private static void follow(
      TableModel model, Case given, Step step, Content content, JsonNode result, String where) {
    boolean addsNothing =
        step == Step.NOTHING && (given.mode() != Mode.APPEND || given.source().has(Trait.FILE));
    List<Long> counts = Collections.nCopies(5, 0L);
    if (!addsNothing) {
      // A field that only the latest records lack is empty in those.
      boolean showsAllColumns = given.source().has(Trait.HEADER) || !given.mode().needsCursor();
      Stream<String> earlier = showsAllColumns ? Stream.of() : model.columns().stream();
      List<String> sent = Stream.concat(content.header().stream(), earlier).distinct().toList();
      // A program's rows are all read again too, but it cannot show that one is gone.
      boolean readsWhole =
          step == Step.CHANGE_COLUMNS
              && given.mode().needsCursor()
              && (given.source().has(Trait.HEADER)
                  || (given.source().has(Trait.SCHEMA) && given.mode() == Mode.INCREMENTAL));
      boolean checksKeys = given.mode() == Mode.INCREMENTAL_DEDUP && given.source().has(Trait.KEYS);
      counts =
          readsWhole
              ? model.syncChangedColumns(sent, content.rows(), false)
              : model.sync(sent, content.rows(), checksKeys || !given.mode().needsCursor());
    }
    assertThat(
            Stream.of("new", "updated", "orphaned", "returned", "deleted")
                .map(count -> result.get(count).asLong()))
        .as(where)
        .isEqualTo(counts);
    assertThat(result.get("rows").asInt()).as(where).isEqualTo(model.liveCount());
    if (addsNothing) {
      assertThat(result.get("outcome").asText()).as(where).isEqualTo("unchanged");
    }
  }
}
