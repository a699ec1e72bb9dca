package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.SeaweedServer;
import dev.rowkeep.testkit.SparkCluster;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built add-on on a real standalone master with two workers: PostgreSQL is the source and the
 * catalog, and SeaweedFS the warehouse.
 */
class ClusterIT {
  private static final int ROWS = 40_000;
  private static final String TABLE = "t__items";

  @TempDir Path home;
  @TempDir Path sparkHome;
  private final Set<String> commandLines = new HashSet<>();
  private SparkCluster cluster;
  private LakeBench bench;

  @Test
  void syncsSurviveALostExecutorCanBeCancelledAndShowNoSecret() throws Exception {
    SeaweedServer storage = SeaweedServer.shared();
    String bucket = storage.newBucket();
    TestDatabase source = PostgresServer.shared().newDatabase();
    TestDatabase catalog = PostgresServer.shared().newDatabase();
    source.run(
        """
        CREATE TABLE items (id int PRIMARY KEY, name text, updated_at timestamptz);
        INSERT INTO items SELECT i, 'item ' || i, TIMESTAMPTZ '2024-01-01 00:00Z' + i * INTERVAL '1 minute'
        FROM generate_series(1, %d) i"""
            .formatted(ROWS));
    Path events = Files.createDirectory(home.resolve("events"));
    Files.writeString(
        home.resolve("spark.properties"),
        """
        spark.driver.host = 127.0.0.1
        spark.eventLog.enabled = true
        spark.eventLog.compress = false
        spark.eventLog.dir = %s
        spark.executor.extraJavaOptions = -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
        """
            .formatted(events.toUri()));
    Path addOn = Path.of(System.getProperty("rowkeep.install"), "spark/target/spark");
    try (SparkCluster started = new SparkCluster(addOn, sparkHome);
        LakeBench opened = new LakeBench(home, settings(started, storage, bucket, catalog));
        PlainIceberg iceberg = plainClient(storage, bucket, catalog)) {
      cluster = started;
      bench = opened;
      bench.connect(
          source.address(),
          Map.of("part-rows", "5000"),
          Workbench.choose(Mode.INCREMENTAL_DEDUP, "updated_at"));
      bench.engine.scheduler().start(Map.of());

      long first = bench.engine.scheduler().queue("t", null, Set.of());
      awaitThat(() -> bench.engine.scheduler().progress("t").filter(p -> p.rows() > 0).isPresent());
      // All parts are of the moment that the run began.
      source.run("UPDATE items SET name = 'edited', updated_at = now() WHERE id % 100 = 0");
      cluster.executors().get(0).destroyForcibly();
      assertThat(LakeBench.counts(result(first))).containsExactly((long) ROWS, 0L, 0L, 0L, 0L);
      assertThat(iceberg.rows(TABLE))
          .allMatch(row -> row.get("name").equals("item " + row.get("id")))
          .extracting(row -> row.get("id"))
          .doesNotHaveDuplicates()
          .hasSize(ROWS);
      assertThat(iceberg.table(TABLE).snapshots()).hasSize(1);
      assertThat(iceberg.table(TABLE).currentSnapshot().summary().get("rowkeep.cursor"))
          .startsWith("2024-01-28");

      long cancelled = bench.engine.scheduler().queue("t", null, Set.of());
      awaitThat(() -> !drivers().isEmpty());
      bench.engine.scheduler().cancel(cancelled);
      assertThat(result(cancelled).error().code()).isEqualTo(ErrorCode.CANCELLED);
      assertThat(drivers()).isEmpty();
      assertThat(iceberg.table(TABLE).snapshots()).hasSize(1);

      assertThat(bench.counts()).containsExactly(0L, ROWS / 100L, 0L, 0L, 0L);
      assertThat(iceberg.lines(TABLE))
          .hasSize(ROWS)
          .filteredOn(line -> line.contains("edited"))
          .hasSize(ROWS / 100);
    }
    assertThat(storage.keys(bucket))
        .anyMatch(key -> key.endsWith(".parquet"))
        .noneMatch(key -> key.contains("scratch"));
    assertThat(texts(events))
        .contains("SparkListenerExecutorRemoved", "SparkListenerEnvironmentUpdate");
    assertThat(commandLines)
        .anyMatch(line -> line.contains("spark.Driver"))
        .anyMatch(line -> line.contains("Executor"));
    for (String secret : List.of(PostgresServer.PASSWORD, SeaweedServer.SECRET_KEY)) {
      assertThat((commandLines + texts(events) + texts(sparkHome)).contains(secret))
          .as(secret)
          .isFalse();
    }
  }

  private static Map<String, String> settings(
      SparkCluster cluster, SeaweedServer storage, String bucket, TestDatabase catalog) {
    Map<String, String> variables = new HashMap<>(storage.variables());
    variables.put("ROWKEEP_SPARK_MASTER", cluster.master());
    variables.put("ROWKEEP_ICEBERG_CATALOG", catalog.address());
    variables.put("ROWKEEP_ICEBERG_WAREHOUSE", "s3://" + bucket + "/lake");
    return variables;
  }

  private static PlainIceberg plainClient(
      SeaweedServer storage, String bucket, TestDatabase catalog) {
    Map<String, String> properties = new HashMap<>();
    properties.putAll(
        Map.of(
            "type",
            "jdbc",
            "uri",
            DatabaseAddress.parse(catalog.address()).jdbcUrl(),
            "jdbc.user",
            PostgresServer.USER,
            "jdbc.password",
            PostgresServer.PASSWORD,
            "warehouse",
            "s3://" + bucket + "/lake"));
    properties.putAll(
        Map.of(
            "io-impl",
            "org.apache.iceberg.aws.s3.S3FileIO",
            "s3.endpoint",
            storage.endpoint(),
            "s3.path-style-access",
            "true",
            "s3.access-key-id",
            SeaweedServer.ACCESS_KEY,
            "s3.secret-access-key",
            SeaweedServer.SECRET_KEY,
            "client.region",
            SeaweedServer.REGION));
    return PlainIceberg.open(properties);
  }

  private StreamResult result(long run) {
    return bench.engine.scheduler().await(run).streams().get(0);
  }

  private static List<ProcessHandle> drivers() {
    return ProcessHandle.current()
        .children()
        .filter(child -> SparkCluster.commandLine(child).contains("spark.Driver"))
        .toList();
  }

  /** Notes the command lines of the processes that this test has started, while it waits. */
  private void awaitThat(BooleanSupplier condition) throws InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
    while (!condition.getAsBoolean()) {
      assertThat(bench.engine.scheduler().progress("t"))
          .as(() -> bench.engine.syncs().runs("t", 1).toString())
          .isPresent();
      assertThat(Instant.now()).isBefore(deadline);
      ProcessHandle.current()
          .descendants()
          .map(SparkCluster::commandLine)
          .forEach(commandLines::add);
      Thread.sleep(100);
    }
  }

  /** The logs in a folder: all that Spark's pages are made from. */
  private static String texts(Path folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.getFileName().toString().matches("events_.*|std(out|err)|.*\\.log")) {
          all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
        }
      }
    }
    return all.toString();
  }
}
