package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * The baseline of {@link SparkSuite}, as a Spark user would write it: read the folder, and MERGE it
 * on the key into a merge-on-read Iceberg table. It runs on the add-on's class path.
 */
public final class HandMadeMerge {
  private static final String TABLE = "lake.raw.t";

  private HandMadeMerge() {}

  /** Takes the master, the warehouse, the folder, the columns and the jars that executors need. */
  public static void main(String[] arguments) {
    SparkSession spark =
        SparkSession.builder()
            .master(arguments[0])
            .config("spark.jars", arguments[4])
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", arguments[1])
            .getOrCreate();
    StructType columns = StructType.fromDDL(arguments[3]);
    spark
        .read()
        .schema(columns)
        .options(Map.of("header", "true", "multiLine", "true", "escape", "\"", "mode", "FAILFAST"))
        .csv(arguments[2])
        .selectExpr("*", "FALSE AS orphaned")
        .createOrReplaceTempView("sent");
    spark.sql(
        spark.catalog().tableExists(TABLE)
            ? merge(columns)
            : "CREATE TABLE %s USING iceberg TBLPROPERTIES ('write.merge.mode' = 'merge-on-read') AS SELECT * FROM sent"
                .formatted(TABLE));
    String written = "SELECT summary['added-records'] FROM %s.snapshots ORDER BY committed_at DESC";
    System.out.println(spark.sql(written.formatted(TABLE)).first().getString(0));
    spark.stop();
  }

  private static String merge(StructType columns) {
    String same =
        Stream.of(columns.fieldNames())
            .map("t.%1$s <=> s.%1$s"::formatted)
            .collect(joining(" AND "));
    return """
        MERGE INTO %s t USING sent s ON t.sku = s.sku
        WHEN MATCHED AND (t.orphaned OR NOT (%s)) THEN UPDATE SET *
        WHEN NOT MATCHED THEN INSERT *
        WHEN NOT MATCHED BY SOURCE AND NOT t.orphaned THEN UPDATE SET orphaned = TRUE"""
        .formatted(TABLE, same);
  }
}
