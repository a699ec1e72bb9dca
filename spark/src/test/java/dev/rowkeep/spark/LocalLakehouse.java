package dev.rowkeep.spark;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.fixture.Lakehouse;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.spi.Connector;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** One Spark in the tests' own process, tuned for tables of a few rows. */
public final class LocalLakehouse implements Lakehouse {
  private static volatile List<Connector> connectors = List.of();

  static SparkSession spark() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.codegen.wholeStage", false)
        .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.ui.explainMode", "simple")
        .config("spark.sql.maxPlanStringLength", 100)
        .getOrCreate();
  }

  @Override
  public Lake.Opener opener(List<Connector> own) {
    spark();
    connectors = own;
    return (settings, folder, progress) ->
        new SparkLake(settings, folder, progress, () -> connectors);
  }

  @Override
  public List<String> query(Settings settings, Table table, String query) {
    try (DuckDb database = DuckDb.inMemory(settings.home().resolve("spill"), 1 << 28);
        Sql sql = database.connect();
        PlainIceberg iceberg = PlainIceberg.inHome(settings.home())) {
      List<Slot> slots = table.slots();
      sql.run(
          "CREATE SCHEMA raw; CREATE TABLE %s (%s)"
              .formatted(
                  table.raw(),
                  slots.stream()
                      .map(slot -> slot.name() + " " + slot.type())
                      .collect(joining(", "))));
      for (Map<String, String> row : iceberg.rows(table.name())) {
        sql.run(
            "INSERT INTO %s VALUES (?%s)".formatted(table.raw(), ", ?".repeat(slots.size() - 1)),
            slots.stream().map(slot -> row.get(slot.name())).toArray());
      }
      return sql.list(query, row -> row.getString(1));
    }
  }
}
