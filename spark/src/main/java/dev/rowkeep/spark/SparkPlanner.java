package dev.rowkeep.spark;

import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.StillLoading;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Counts;
import dev.rowkeep.engine.sync.plan.Deletions;
import dev.rowkeep.engine.sync.plan.Duplicates;
import dev.rowkeep.engine.sync.plan.Guard;
import dev.rowkeep.engine.sync.plan.KeySuggestions;
import dev.rowkeep.engine.sync.plan.Objection;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.plan.Shape;
import dev.rowkeep.engine.sync.plan.Totals;
import dev.rowkeep.engine.sync.plan.TypedRows;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Makes the plan for one read, by the same rules as a sync without Spark. */
final class SparkPlanner implements Guard.Stored {
  private static final long ROWS_PER_PARTITION = 500_000;

  private final Cluster cluster;
  private final IcebergTable table;
  private final StagedParts parts;
  private final Lake.Comparing asked;
  private final Table before;
  private final Staged read;
  private final Rules rules;
  private final Shape shape;

  SparkPlanner(Cluster cluster, IcebergTable table, StagedParts parts, Lake.Comparing asked) {
    this.cluster = cluster;
    this.table = table;
    this.parts = parts;
    this.asked = asked;
    before = asked.wanted().withColumns(table.record().map(Table::columns).orElse(List.of()));
    read = parts.staged();
    rules =
        new Rules(
            asked.stream(),
            asked.extent(),
            has(SyncRequest.Flag.FORCE) || table.isAltered(),
            asked.drift());
    if (asked.mayBeLoading()) {
      StillLoading.checkHeader(before, read);
    }
    shape = new Shape(asked.wanted(), read, rules, asked.stamp().time());
    if (Deletions.areAmong(parts.pieces(), shape)) {
      throw new RowkeepException(
              ErrorCode.NOT_IN_STORE,
              "The source sent deletion records, which Rowkeep does not apply to Iceberg tables.",
              "Keep this connection's tables in the store, or choose the mode append or incremental, which keep such records as rows.")
          .with(Remedy.stream("mode", "append"));
    }
  }

  record Planned(Lake.Verdict verdict, Merge merge) {}

  Planned plan() {
    long all = read.rows() + before.tally().live() + before.tally().orphaned();
    cluster.spark().conf().set("spark.sql.shuffle.partitions", all / ROWS_PER_PARTITION + 1);
    cluster.view("before", "SELECT * FROM " + table.shownAs("before"));
    try (SparkChanges changes =
        new SparkChanges(cluster, before, shape, rules, table.isAltered())) {
      Totals totals = changes.decide(parts.pieces(), asked.stamp().time());
      TouchedRows rows = new TouchedRows(cluster, before, shape, asked.stamp(), parts, totals);
      Merge merge = rows.settleTypes();
      TypedRows typed = merge.typed();
      Plan plan =
          new Plan(
              before,
              before.withColumns(typed.columns()).withRows(shape.identity(), totals.tally()),
              shape,
              totals.counts(),
              totals.liveBefore(),
              merge.writes(),
              Stream.concat(shape.warnings().stream(), typed.warnings().stream()).toList(),
              standing(totals.counts(), rows),
              notices(changes, totals.counts()));
      if (asked.mayBeLoading() && changes.pairs()) {
        StillLoading.checkCells(rows.pieces(), plan);
      }
      return new Planned(judge(plan, rows.pieces()), merge);
    }
  }

  private List<Notice> notices(SparkChanges changes, Counts counts) {
    Notice newest = Duplicates.NEWEST_FILE_WINS;
    return read.files().size() > 1
            && before.checkpoint().accepted().lacks(newest)
            && changes.supersedes()
        ? List.of(newest)
        : Duplicates.notice(rules, counts).stream().toList();
  }

  private Lake.Verdict judge(Plan plan, Pieces changed) {
    boolean isJudged = before.exists() && !has(SyncRequest.Flag.ACCEPT);
    List<Objection> objections = isJudged ? new Guard(changed, plan, this).objections() : List.of();
    return new Lake.Verdict(
        plan.summary(read.dialect()),
        objections,
        !objections.isEmpty() || has(SyncRequest.Flag.DRY_RUN)
            ? CellChange.firstIn(changed, plan)
            : List.of());
  }

  @Override
  public long lastPosition() {
    return cluster
        .spark()
        .sql("SELECT max(_rk_position) FROM before WHERE NOT _rk_orphaned")
        .first()
        .getLong(0);
  }

  @Override
  public long countFilled(Column column, long mostRows) {
    Dataset<Row> live = cluster.spark().table("before").filter("NOT _rk_orphaned");
    return cluster
        .toPieces(
            mostRows <= ROWS_PER_PARTITION ? live.limit((int) mostRows) : live,
            List.of(column.slot(), Loading.SPELLING),
            "")
        .total(Guard.filledCellsQuery(column, "piece"));
  }

  private List<Warning> standing(Counts counts, TouchedRows rows) {
    List<Warning> standing = new ArrayList<>(read.warnings());
    if (counts.duplicates() > 0) {
      standing.add(Duplicates.warning(counts.duplicates(), rows.skippedKeys(), shape));
    }
    if (rules.wantsKey()) {
      standing.add(KeySuggestions.noKeyWarning("Choose one.", null));
    }
    return standing;
  }

  private boolean has(SyncRequest.Flag flag) {
    return asked.flags().contains(flag);
  }
}
