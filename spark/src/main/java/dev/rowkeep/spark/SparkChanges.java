package dev.rowkeep.spark;

import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.CellPairing;
import dev.rowkeep.engine.sync.plan.Duplicates;
import dev.rowkeep.engine.sync.plan.PairingSql;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.plan.Shape;
import dev.rowkeep.engine.sync.plan.Totals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Compares a read with the view "before" in Spark SQL, on ids and hashes alone, and leaves the view
 * "changes". That has the rows to be written, and the lines that are skipped as duplicates.
 */
final class SparkChanges implements CellPairing.Keeper, AutoCloseable {
  static final String SKIPPED = "'skipped'";

  private static final Slot LINE = new Slot("line", "BIGINT");
  private static final List<Slot> STORED =
      List.of(
          Loading.ID,
          Loading.POSITION,
          Loading.ORPHANED,
          new Slot("altered", "BOOLEAN"),
          new Slot("saved_key", "UUID"),
          new Slot("saved_hash", "UUID"),
          new Slot("saved_occurrence", "BIGINT"),
          new Slot("key_now", "UUID"),
          new Slot("hash_now", "UUID"),
          new Slot("shared_hash", "UUID"));

  private final Cluster cluster;
  private final Table before;
  private final Shape shape;
  private final Rules rules;
  private final @Nullable CellPairing byCells;
  private final List<Dataset<Row>> cached = new ArrayList<>();

  /** {@code isAltered} says that others have written to the table, so nothing in it is trusted. */
  SparkChanges(Cluster cluster, Table before, Shape shape, Rules rules, boolean isAltered) {
    this.cluster = cluster;
    this.before = before;
    this.shape = shape;
    this.rules = rules;
    boolean reidentify = shape.reidentifies() || isAltered;
    byCells =
        pairs() && (reidentify || rules.force())
            ? new CellPairing(before, shape, rules, reidentify)
            : null;
  }

  boolean pairs() {
    return before.exists() && rules.pairsRows();
  }

  Totals decide(Pieces stage, Instant now) {
    Optional<Column> guarded =
        shape.protectedCursor().map(cursor -> before.column(cursor.number()));
    showLines(stage, guarded);
    // Ids follow the lines and so have gaps, since counting the new rows would need one machine.
    String changes =
        """
        SELECT line, was_orphaned, _rk_key, _rk_hash, _rk_occurrence, stale, change,
          CASE WHEN change IS DISTINCT FROM %1$s THEN coalesce(_rk_id, %2$d + line) END AS _rk_id,
          CASE WHEN change IS DISTINCT FROM %1$s THEN coalesce(old_position, %2$d + line) END AS _rk_position
        FROM (SELECT *, CASE WHEN _rk_occurrence < 0 THEN %1$s ELSE %3$s END AS change FROM (%4$s))
        WHERE change IS NOT NULL OR stale"""
            .formatted(SKIPPED, before.tally().nextRowId(), rules.fate(), pairsQuery());
    cache("changes", changes);
    guarded.ifPresent(cursor -> keepHigherCursors(cursor, now));

    Row row =
        cluster
            .spark()
            .sql(
                "SELECT %s, count_if(change = %s) FROM changes"
                    .formatted(String.join(", ", Totals.SUMS), SKIPPED))
            .collectAsList()
            .get(0);
    long[] sums = IntStream.range(0, row.length()).mapToLong(row::getLong).toArray();
    return Totals.of(sums, rules.force() ? recount() : before.tally(), sums[sums.length - 1]);
  }

  /** Makes "sent", and from it "lines", in which a skipped line has a negative occurrence. */
  private void showLines(Pieces stage, Optional<Column> guarded) {
    Map<Slot, String> columns = new LinkedHashMap<>();
    columns.put(LINE, LINE.name());
    columns.put(new Slot("recency", "BIGINT"), "recency");
    columns.put(Loading.KEY, shape.keyHash());
    columns.put(Loading.HASH, shape.contentHash());
    if (byCells != null) {
      columns.put(new Slot("shared", "UUID"), byCells.sharedHash());
    }
    Optional<TypeFinder.Typing> ranking = shape.rankingCursor(stage, "stage");
    ranking.ifPresent(
        cursor ->
            columns.put(new Slot("cursor_value", cursor.format().storedType()), cursor.value()));
    guarded.ifPresent(
        cursor -> {
          columns.put(new Slot("cursor_cell", "VARCHAR"), shape.cell(cursor));
          columns.put(
              new Slot("cursor_now", cursor.format().storedType()),
              cursor.format().parse(shape.cell(cursor)));
        });
    StringJoiner list = new StringJoiner(", ");
    columns.forEach((slot, value) -> list.add(value + " AS " + slot.name()));
    stage
        .toSpark(
            List.copyOf(columns.keySet()),
            "SELECT %s FROM %s".formatted(list, Duplicates.withRecency("stage", shape)))
        .createOrReplaceTempView("sent");
    cluster.view(
        "lines",
        """
        SELECT *, CAST(CASE WHEN %1$s THEN -1 ELSE place END AS BIGINT) AS _rk_occurrence
        FROM (SELECT *, %3$s FROM sent) WHERE %1$s OR NOT (%2$s)"""
            .formatted(
                Duplicates.isCounted(rules),
                Duplicates.isSkipped(rules),
                rules.pairsRows()
                    ? Duplicates.places(shape, ranking.isPresent())
                    : "1 AS place, 1 AS place_in_file"));
  }

  /** Whether any line gave way to a newer file's. */
  boolean supersedes() {
    return cluster.spark().table("lines").count() < cluster.spark().table("sent").count();
  }

  private String pairsQuery() {
    String nothing = "(SELECT * FROM before WHERE FALSE)";
    if (byCells == null) {
      return PairingSql.byHashes(rules, "lines", pairs() ? "before" : nothing);
    }
    cluster
        .toPieces(cluster.spark().table("before"), before.slots(), "")
        .toSpark(STORED, byCells.storedQuery("piece", ValueCrossing::storable))
        .createOrReplaceTempView("stored");
    String kept =
        "(SELECT line, _rk_key, _rk_hash, _rk_occurrence, shared FROM lines WHERE _rk_occurrence > 0)";
    return """
        SELECT line, _rk_id, old_position, was_orphaned, _rk_key, _rk_hash, _rk_occurrence, differs, stale
        FROM (%s) UNION ALL %s"""
        .formatted(
            byCells.pairsQuery(kept, this),
            PairingSql.byHashes(rules, "(SELECT * FROM lines WHERE _rk_occurrence < 0)", nothing));
  }

  private void keepHigherCursors(Column cursor, Instant now) {
    String kept = "before." + ValueCrossing.sparkName(cursor.slot());
    cache(
        "changes",
        """
        SELECT * FROM changes LEFT ANTI JOIN (
          SELECT changes._rk_id FROM changes JOIN sent ON sent.line = changes.line
          JOIN before ON before._rk_id = changes._rk_id WHERE changes.change = 'updated' AND %s) USING (_rk_id)"""
            .formatted(
                PairingSql.isAhead(cursor, kept, "sent.cursor_cell", "sent.cursor_now", now)));
  }

  private Table.Tally recount() {
    Row counts =
        cluster
            .spark()
            .sql("SELECT count_if(NOT _rk_orphaned), count_if(_rk_orphaned) FROM before")
            .collectAsList()
            .get(0);
    Table.Tally last = before.tally();
    return new Table.Tally(
        counts.getLong(0), counts.getLong(1), last.nextRowId(), last.lastPosition());
  }

  /** What is lost with an executor comes out the same again: it follows from files alone. */
  private void cache(String name, String query) {
    Dataset<Row> rows = cluster.spark().sql(query).persist(StorageLevel.MEMORY_AND_DISK());
    cached.add(rows);
    // Replacing a view that is itself cached would drop that cache.
    rows.filter("TRUE").createOrReplaceTempView(name);
  }

  @Override
  public String keep(String name, String query) {
    return "(" + query + ")";
  }

  @Override
  public String keepJoin(String name, UnaryOperator<String> query) {
    return keep(name, query.apply("TRUE"));
  }

  @Override
  public void close() {
    cached.forEach(Dataset::unpersist);
  }
}
