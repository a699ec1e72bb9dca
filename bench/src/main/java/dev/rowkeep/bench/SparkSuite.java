package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.testkit.SparkCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The catalogue as a folder of files, landed in Iceberg on a standalone master with two workers.
 * Each figure is one cold command, with the start of its driver and executors.
 */
final class SparkSuite {
  private static final String COLUMNS =
      "sku STRING, name STRING, category STRING, price DECIMAL(18,2), stock BIGINT, active BOOLEAN, released DATE,"
          + " updated_at TIMESTAMP, zip STRING, barcode STRING, image_url STRING, description STRING";
  private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("Pause.*->(\\d+)M");

  private final Lab lab;
  private final Path addOn;
  private final SparkCluster cluster;

  private SparkSuite(Lab lab, Path addOn, SparkCluster cluster) {
    this.lab = lab;
    this.addOn = addOn;
    this.cluster = cluster;
  }

  static void run(Lab lab) throws Exception {
    Path addOn =
        Path.of(System.getProperty("rowkeep.launcher")).resolveSibling("spark/target/spark");
    try (SparkCluster cluster = new SparkCluster(addOn, lab.newFolder())) {
      SparkSuite suite = new SparkSuite(lab, addOn, cluster);
      suite.measure(lab.dataset(TableShape.CATALOG, lab.rows()), false);
      suite.measure(lab.dataset(TableShape.CATALOG, 10 * lab.rows()), true);
    }
  }

  private void measure(Dataset data, boolean withBaseline) throws Exception {
    Path folder = lab.newFolder();
    Path ownWarehouse = lab.newFolder();
    try (Installation site = new Installation(lab, StoreKind.EMBEDDED)) {
      site.set("ROWKEEP_SPARK_MASTER", cluster.master());
      site.set("ROWKEEP_ICEBERG_WAREHOUSE", lab.newFolder().toString());
      site.set("SPARK_LOCAL_IP", "127.0.0.1");
      for (Version version : List.of(Version.FIRST, Version.SOME_CHANGED)) {
        DeliveriesSuite.split(
            data.file(version), Math.max(1, 2 * data.rows() / lab.rows()), folder);
        String name = data.label() + ", " + version.label();
        Path logs = lab.newFolder();
        site.set("JAVA_TOOL_OPTIONS", "-Xlog:gc:file=" + logs.resolve("%p"));
        List<String> add =
            List.of("add", "t", folder.toString(), "--key", "sku", "--engine", "spark", "--json");
        data.check(
            version,
            Json.read(
                Files.readString(lab.timed(name, () -> site.run(add)).body()), JsonNode.class));
        if (withBaseline) {
          String baseline = "by hand, " + version.label();
          long written = lab.timed(baseline, () -> byHand(ownWarehouse, folder));
          Dataset.Fates fates = data.fates();
          long changed =
              (long) fates.edited().cardinality()
                  + fates.removed().cardinality()
                  + fates.afterNew().cardinality();
          Lab.expect(
              written == (version == Version.FIRST ? data.rows() : changed), baseline, written);
          lab.report(name, baseline, version == Version.FIRST ? 0 : 1.3);
        } else {
          lab.line(name, Lab.duration(lab.seconds(name)), "", "", "");
        }
        lab.report(name + ", driver's heap after collections", liveMegabytes(logs), "MB", 0);
      }
    }
  }

  private long byHand(Path warehouse, Path folder) throws IOException, InterruptedException {
    String iceberg;
    try (Stream<Path> jars = Files.list(addOn.resolve("lib"))) {
      iceberg =
          jars.filter(jar -> jar.toString().contains("iceberg-spark"))
              .findAny()
              .orElseThrow()
              .toUri()
              .toString();
    }
    String classes = addOn.resolve("../../../bench/target/classes").toString();
    Process spark =
        new ProcessBuilder(
                "java",
                "@" + addOn.resolve("driver.options"),
                "-cp",
                String.join(File.pathSeparator, addOn + "/jars/*", addOn + "/lib/*", classes),
                "dev.rowkeep.bench.HandMadeMerge",
                cluster.master(),
                warehouse.toString(),
                folder.toString(),
                COLUMNS,
                iceberg)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String written = spark.inputReader().readLine();
    Lab.check(spark, "The hand-made MERGE");
    return Long.parseLong(written);
  }

  /** The most that the driver's heap held after a collection. */
  private static double liveMegabytes(Path logs) throws IOException {
    double most = 0;
    try (Stream<Path> files = Files.list(logs)) {
      for (Path log : files.toList()) {
        String text = Files.readString(log);
        Matcher after = HEAP_AFTER_COLLECTION.matcher(text.contains("Using Parallel") ? text : "");
        while (after.find()) {
          most = Math.max(most, Double.parseDouble(after.group(1)));
        }
      }
    }
    Lab.expect(most > 0, "the driver's log", logs);
    return most;
  }
}
