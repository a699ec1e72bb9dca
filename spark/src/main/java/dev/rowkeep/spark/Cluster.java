package dev.rowkeep.spark;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.duckdb.DuckDBAppender;

/** Spark, with the means to hand its rows to DuckDB on the executors. */
record Cluster(SparkSession spark, TaskSetup site) {
  /** Each item as a task of its own. */
  <T> JavaRDD<T> spread(List<T> items) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(items, Math.max(1, items.size()));
  }

  Dataset<Row> view(String name, String query) {
    Dataset<Row> rows = spark.sql(query);
    rows.createOrReplaceTempView(name);
    return rows;
  }

  /** Makes a piece of each partition that has rows. */
  Pieces toPieces(Dataset<Row> rows, List<Slot> slots, String views) {
    return toPieces(rows, slots, List.of(), "FROM arrived", views);
  }

  /**
   * The same, through a query that reads a partition's rows as "arrived".
   *
   * @param beside for each partition, the piece whose views the query reads too; or none at all
   */
  Pieces toPieces(
      Dataset<Row> rows, List<Slot> slots, List<Piece> beside, String query, String views) {
    TaskSetup told = site;
    String tables =
        "CREATE TEMP TABLE wire (%s); CREATE TEMP VIEW arrived AS SELECT %s FROM wire"
            .formatted(
                ValueCrossing.definition(slots, slot -> Sql.name(slot.name())),
                ValueCrossing.enteringDuckDb(slots));
    List<String> files =
        rows.selectExpr(ValueCrossing.leavingSpark(slots))
            .javaRDD()
            .mapPartitionsWithIndex(
                (partition, each) -> {
                  if (!each.hasNext()) {
                    return Collections.<String>emptyIterator();
                  }
                  TaskArea area = TaskArea.ofThisTask(told);
                  area.sql().run(tables);
                  append(area.sql(), each);
                  if (!beside.isEmpty()) {
                    area.fetch(beside.get(partition));
                  }
                  return List.of(area.store(query)).iterator();
                },
                false)
            .collect();
    return new Pieces(this, files.stream().map(file -> new Piece(file, views)).toList());
  }

  private static void append(Sql sql, Iterator<Row> rows) throws SQLException {
    try (DuckDBAppender wire = sql.appender("wire")) {
      while (rows.hasNext()) {
        Row row = rows.next();
        wire.beginRow();
        for (int i = 0; i < row.length(); i++) {
          Object cell = row.get(i);
          if (cell == null) {
            wire.appendNull();
          } else if (cell instanceof Long number) {
            wire.append(number.longValue());
          } else {
            wire.append((String) cell);
          }
        }
        wire.endRow();
      }
    }
  }
}
