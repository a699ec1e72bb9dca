package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.spark.PartReader.Part;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.util.LongAccumulator;

/** The parts of one read, as one stage: lines are numbered through, and columns meet by header. */
final class StagedParts {
  private static final int MOST_WARNINGS = 20;

  private final Cluster cluster;
  private final List<Part> parts;
  private final Lake.Report report;

  /** Each field by its header and its number among equal headers. */
  private final Map<String, Field> fields = new LinkedHashMap<>();

  private final long[] firstLines;

  private StagedParts(Cluster cluster, List<Part> parts, Lake.Report report) {
    this.cluster = cluster;
    this.parts = parts;
    this.report = report;
    firstLines = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      Staged staged = parts.get(i).staged();
      firstLines[i + 1] = firstLines[i] + staged.rows();
      places(staged)
          .forEach(
              (known, place) -> fields.merge(known, staged.fields().get(place), StagedParts::both));
    }
  }

  static StagedParts read(
      Cluster cluster, Lake.Reading reading, Optional<Table> table, Progress progress)
      throws InterruptedException, ExecutionException {
    TaskSetup site = cluster.site();
    boolean whole = reading.parts().isEmpty();
    String job =
        Json.write(
            new Lake.Reading(
                reading.source(), reading.stream(), reading.extent(), reading.state(), List.of()));
    List<String> headers = new ArrayList<>(reading.stream().keyInUse());
    table.ifPresent(known -> known.columns().forEach(column -> headers.add(column.origin())));
    LongAccumulator rows = cluster.spark().sparkContext().longAccumulator();
    JavaFutureAction<List<String>> running =
        cluster
            .spread(whole ? List.of("") : reading.parts())
            .map(
                part -> {
                  PartReader.Outcome outcome =
                      new PartReader(site, Json.read(job, Lake.Reading.class), headers)
                          .read(whole ? null : part);
                  Stream.ofNullable(outcome.part()).forEach(read -> rows.add(read.staged().rows()));
                  return Json.write(outcome);
                })
            .collectAsync();
    List<PartReader.Outcome> outcomes =
        await(running, rows, progress).stream()
            .map(json -> Json.read(json, PartReader.Outcome.class))
            .toList();
    return new StagedParts(
        cluster,
        outcomes.stream().flatMap(outcome -> Stream.ofNullable(outcome.part())).toList(),
        outcomes.get(0).report());
  }

  private static <T> T await(Future<T> running, LongAccumulator rows, Progress progress)
      throws InterruptedException, ExecutionException {
    long reported = 0;
    while (true) {
      try {
        T result = running.get(250, TimeUnit.MILLISECONDS);
        progress.rows(rows.sum() - reported);
        return result;
      } catch (TimeoutException stillRunning) {
        long read = rows.sum();
        progress.rows(read - reported);
        reported = read;
      }
    }
  }

  Lake.Intaken intaken() {
    String all =
        parts.stream().map(part -> part.name() + " " + part.fingerprint()).collect(joining("\n"));
    return new Lake.Intaken(
        UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8)).toString(), report);
  }

  Staged staged() {
    Staged first = parts.get(0).staged();
    return new Staged(
        List.copyOf(fields.values()),
        firstLines[parts.size()],
        parts.stream().allMatch(part -> part.staged().headerIsComplete()),
        first.dialect() + (parts.size() > 1 ? ", in " + Words.count(parts.size(), "part") : ""),
        parts.stream().allMatch(part -> part.staged().suggestsDecimalComma()),
        parts.stream()
            .flatMap(
                part ->
                    part.staged().warnings().stream()
                        .map(w -> w.withMessage(PartReader.about(part.name(), w.message()))))
            .distinct()
            .limit(MOST_WARNINGS)
            .toList(),
        parts.stream().flatMap(part -> part.staged().notices().stream()).distinct().toList(),
        parts.stream().flatMap(part -> part.staged().openEnds().stream()).toList(),
        gaps(),
        Map.of(),
        parts.size() == 1 ? first.notations() : Map.of(),
        Map.of(),
        Withheld.NOTHING);
  }

  private FieldGaps gaps() {
    FieldGaps all = parts.get(0).staged().gaps();
    for (var part : parts) {
      Set<String> lacked =
          fields.values().stream().map(Field::name).collect(toCollection(HashSet::new));
      part.staged().fields().forEach(field -> lacked.remove(field.name()));
      all = all.and(part.staged().gaps().withOptional(lacked));
    }
    return all;
  }

  /** Runs a check on each part alone, and names the part that fails it. */
  void checkEach(Consumer<Staged> check) {
    for (Part part : parts) {
      try {
        check.accept(part.staged());
      } catch (RowkeepException e) {
        throw new TaskFailure(PartReader.about(part.name(), e.problem()));
      }
    }
  }

  /** Each has the view "stage": the line, and c0, c1, … for the fields of {@link #staged}. */
  Pieces pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Map<String, Integer> places = places(parts.get(i).staged());
      StringBuilder cells = new StringBuilder();
      int field = 0;
      for (String known : fields.keySet()) {
        Integer place = places.get(known);
        cells.append(
            ", %s AS c%d"
                .formatted(place == null ? "CAST(NULL AS VARCHAR)" : "piece.c" + place, field++));
      }
      pieces.add(
          new Piece(
              parts.get(i).file(),
              "CREATE TEMP VIEW stage AS SELECT line + %d AS line%s FROM piece"
                  .formatted(firstLines[i], cells)));
    }
    return new Pieces(cluster, pieces);
  }

  /** The line that each part starts at, and then the number of lines. */
  long[] firstLines() {
    return firstLines;
  }

  private static Map<String, Integer> places(Staged staged) {
    Map<String, Integer> repeats = new HashMap<>();
    Map<String, Integer> places = new LinkedHashMap<>();
    for (Field field : staged.fields()) {
      String header = Names.fold(field.name());
      places.put(repeats.merge(header, 1, Integer::sum) + " " + header, places.size());
    }
    return places;
  }

  /** Where files declare different types, the cells decide. */
  private static Field both(Field first, Field later) {
    return first.type() == later.type() ? first : Field.untyped(first.name());
  }
}
