package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.plan.TypedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.spark.CommitMetadata;
import org.apache.spark.sql.SparkSession;

/** The writes of a plan: one statement of Spark SQL, and so one snapshot. */
record Merge(Kind kind, Pieces rows, TypedRows typed) {
  private static final Slot CHANGE = new Slot("_rk_change", "VARCHAR");

  /**
   * The statement, for a table and a list of its columns, and DuckDB's view of its rows as text.
   */
  enum Kind {
    NOTHING("", "written"),
    APPEND("INSERT INTO %1$s (%2$s) SELECT %2$s FROM fresh", "written"),
    OVERWRITE("INSERT OVERWRITE %1$s (%2$s) SELECT %2$s FROM fresh", "rewritten"),
    MERGE(
        """
        MERGE INTO %1$s AS kept USING fresh ON kept._rk_id = fresh._rk_id
        WHEN MATCHED AND fresh._rk_change = 'deleted' THEN DELETE
        WHEN MATCHED THEN UPDATE SET %3$s
        WHEN NOT MATCHED THEN INSERT (%2$s) VALUES (%4$s)""",
        "written");

    private final String statement;
    private final String texts;

    Kind(String statement, String texts) {
      this.statement = statement;
      this.texts = texts;
    }
  }

  RowWrites writes() {
    return kind == Kind.NOTHING
        ? RowWrites.NONE
        : new RowWrites(typed.from(kind.texts), null, null, List.of(), null);
  }

  void writeTo(IcebergTable table, Lake.Landed landed) {
    Table after = landed.table();
    table.reshape(after);
    if (kind == Kind.NOTHING) {
      return;
    }
    List<Slot> slots = Stream.concat(Stream.of(CHANGE), after.slots().stream()).toList();
    rows.toSpark(slots, query(after)).createOrReplaceTempView("fresh");
    String statement =
        kind.statement.formatted(
            table.shownAs("after"),
            each(after, "%s"),
            each(after, "%1$s = fresh.%1$s"),
            each(after, "fresh.%s"));
    SparkSession spark = rows.cluster().spark();
    CommitMetadata.withCommitProperties(
        IcebergTable.summary(landed), () -> spark.sql(statement), RuntimeException.class);
  }

  private String query(Table after) {
    String fresh =
        "SELECT 'written' AS _rk_change, * REPLACE (%s AS _rk_spelling) FROM (%s)"
            .formatted(spellingWithInfinities(after), typed.from(kind.texts));
    return kind == Kind.MERGE ? fresh + " UNION ALL BY NAME FROM marked" : fresh;
  }

  /** An infinite moment is stored as a finite one, so its spelling must be kept. */
  private static String spellingWithInfinities(Table table) {
    List<String> members = new ArrayList<>();
    for (Column column : table.columns()) {
      if (ValueCrossing.isMoment(column.slot())) {
        String value = Sql.name(column.sql());
        members.add(
            TypedRows.jsonMember(
                column.sql(),
                "CASE WHEN isinf(%s) THEN %s END".formatted(value, column.format().print(value))));
      }
    }
    return """
        CASE WHEN %1$s = '{}' THEN CAST(_rk_spelling AS VARCHAR)
          ELSE CAST(json_merge_patch(%1$s, coalesce(_rk_spelling, '{}')) AS VARCHAR) END"""
        .formatted(TypedRows.jsonObject(members));
  }

  private static String each(Table table, String template) {
    return table.slots().stream()
        .map(ValueCrossing::sparkName)
        .map(template::formatted)
        .collect(joining(", "));
  }
}
