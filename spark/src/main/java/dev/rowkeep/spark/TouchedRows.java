package dev.rowkeep.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Duplicates;
import dev.rowkeep.engine.sync.plan.Shape;
import dev.rowkeep.engine.sync.plan.Totals;
import dev.rowkeep.engine.sync.plan.TypedRows;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Gathers the cells of just the rows that change, and types them on the executors. */
final class TouchedRows {
  private final Cluster cluster;
  private final Table before;
  private final Shape shape;
  private final TouchedViews views;
  private final Totals totals;
  private final Pieces touched;

  /** Reads Spark's views "changes" and "before". */
  TouchedRows(
      Cluster cluster, Table before, Shape shape, Stamp stamp, StagedParts parts, Totals totals) {
    this.cluster = cluster;
    this.before = before;
    this.shape = shape;
    this.totals = totals;
    views = new TouchedViews(before, shape, stamp, parts.staged().fields().size());
    boolean any = totals.counts().added() + totals.counts().duplicates() > 0 || replacesRows();
    touched = any ? gather(parts) : new Pieces(cluster, List.of());
  }

  Pieces pieces() {
    return touched;
  }

  private boolean replacesRows() {
    return totals.counts().outgoing() + totals.stale() > 0;
  }

  /** Each change goes to the part that has its line, so only changed rows' cells are moved. */
  private Pieces gather(StagedParts parts) {
    StringJoiner fate = new StringJoiner(", ");
    TouchedViews.FATE.forEach((value, slot) -> fate.add(value + " AS " + slot.name()));
    String unstored = "change IN ('new', %s)".formatted(SparkChanges.SKIPPED);
    Dataset<Row> stored =
        cluster
            .spark()
            .sql(
                "SELECT * FROM (SELECT %s FROM changes WHERE (%s) IS NOT TRUE) JOIN before ON _rk_id = _rk_id_now WHERE %s"
                    .formatted(fate, unstored, replacesRows()));
    Dataset<Row> rows =
        cluster
            .spark()
            .sql("SELECT %s FROM changes WHERE %s".formatted(fate, unstored))
            .unionByName(stored, true);
    long[] firstLines = parts.firstLines();
    int count = firstLines.length - 1;
    UDF2<@Nullable Long, Long, Integer> partOf =
        (line, id) -> line == null ? (int) (id % count) : partWith(line, firstLines);
    return cluster.toPieces(
        rows.repartitionById(
            count, udf(partOf, DataTypes.IntegerType).apply(col("_rk_line"), col("_rk_id_now"))),
        Stream.concat(TouchedViews.FATE.values().stream(), before.slots().stream()).toList(),
        parts.pieces().all(),
        views.pieceQuery(),
        views.definitions());
  }

  private static int partWith(long line, long[] firstLines) {
    int found = Arrays.binarySearch(firstLines, line);
    int part = found < 0 ? -found - 2 : found;
    // An empty part starts at the same line as the next.
    while (firstLines[part + 1] <= line) {
      part++;
    }
    return part;
  }

  /** A type must fit every row, so when one changes, all rows are written again. */
  Merge settleTypes() {
    if (shape.columns().stream().allMatch(this::hasItsStoredFormat)) {
      TypedRows typed = TypedRows.ofRead(touched, true, "written", shape);
      if (typed.suits(before)) {
        Merge.Kind kind =
            replacesRows()
                ? Merge.Kind.MERGE
                : totals.counts().added() > 0 ? Merge.Kind.APPEND : Merge.Kind.NOTHING;
        return new Merge(kind, touched, typed);
      }
    }
    Dataset<Row> untouched =
        cluster.spark().sql("SELECT * FROM before LEFT ANTI JOIN changes USING (_rk_id)");
    Pieces all = touched.and(cluster.toPieces(untouched, before.slots(), views.ofUntouched()));
    return new Merge(Merge.Kind.OVERWRITE, all, TypedRows.ofRead(all, true, "rewritten", shape));
  }

  /** False once the user has chosen another. */
  private boolean hasItsStoredFormat(Column column) {
    return before
        .findColumn(column.number())
        .map(Column::format)
        .orElse(column.format())
        .equals(column.format());
  }

  List<String> skippedKeys() {
    Set<String> keys = new java.util.LinkedHashSet<>();
    touched.each(
        "SELECT concat_ws(', ', %s) AS label FROM texts WHERE change = %s GROUP BY label ORDER BY min(_rk_line) LIMIT %d"
            .formatted(
                String.join(", ", shape.cells(shape.key())),
                SparkChanges.SKIPPED,
                Duplicates.EXAMPLES),
        row -> keys.add(row.getString(1)));
    return keys.stream().limit(Duplicates.EXAMPLES).toList();
  }
}
