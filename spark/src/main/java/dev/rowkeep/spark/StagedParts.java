package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.read.JoinedParts;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.xml.XmlFile;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.spark.PartReader.Part;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Progress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.util.LongAccumulator;

/** The parts of one read, as one stage: lines are numbered through, and columns meet by header. */
final class StagedParts {

  private final Cluster cluster;
  private final List<Part> parts;
  private final Lake.Report report;

  private final JoinedParts joined = new JoinedParts();
  private final Staged staged;

  private final long[] firstLines;

  private StagedParts(Cluster cluster, List<Part> parts, Lake.Report report) {
    this.cluster = cluster;
    this.parts = parts;
    this.report = report;
    firstLines = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      Staged part = parts.get(i).staged();
      firstLines[i + 1] = firstLines[i] + part.rows();
      // The column that names the files stays the last.
      joined.place(
          part.fields().stream().filter(f -> !f.name().equals(FileChoice.COLUMN)).toList());
    }
    List<Staged> all = parts.stream().map(Part::staged).toList();
    all.forEach(part -> joined.place(part.fields()));
    staged =
        all.isEmpty()
            ? Staged.own(List.of(), 0)
            : joined.join(all, all.stream().flatMap(part -> part.files().stream()).toList());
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
        whole
            ? outcomes.get(0).report()
            : Lake.Report.ofParts(
                XmlFile.settledByAll(
                    outcomes.stream().map(one -> one.report().settled()).toList())));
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
    String all = parts.stream().map(part -> " " + part.fingerprint()).collect(joining("\n"));
    return new Lake.Intaken(
        UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8)).toString(), report);
  }

  Staged staged() {
    return staged;
  }

  /** Each has the view "stage": the line, and c0, c1, … for the fields of {@link #staged}. */
  Pieces pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      List<Integer> places = joined.place(parts.get(i).staged().fields());
      StringBuilder cells = new StringBuilder();
      for (int field = 0; field < joined.width(); field++) {
        int own = places.indexOf(field);
        cells.append(
            ", %s AS c%d".formatted(own < 0 ? "CAST(NULL AS VARCHAR)" : "piece.c" + own, field));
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
}
