package dev.rowkeep.spark;

import dev.rowkeep.engine.sync.iceberg.Lake;
import java.util.Optional;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.spark.actions.SparkActions;
import org.apache.spark.sql.SparkSession;

/** Keeps a table quick to read and its storage small, with Iceberg's own actions. */
final class Upkeep {
  private Upkeep() {}

  static void tidy(SparkSession spark, Catalog catalog, Lake.Landed landed) {
    String name = landed.table().name();
    SparkActions actions = SparkActions.get(spark);
    Table table = catalog.loadTable(IcebergTable.identifier(name));
    actions.rewriteDataFiles(table).execute();
    // This also drops the deletes of files that are gone.
    actions.rewritePositionDeletes(table).option("rewrite-all", "true").execute();

    // Expiry may take the snapshot that the record names, so the record first moves on.
    IcebergTable compacted = new IcebergTable(catalog, name);
    if (compacted.isAltered() || !compacted.record().equals(Optional.of(landed.table()))) {
      return;
    }
    compacted.publish(landed);
    table.refresh();
    table.expireSnapshots().commit();
    actions.deleteOrphanFiles(table).usePrefixListing(true).execute();
  }
}
