package dev.rowkeep.spark;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * Shows Spark SQL the drafts of tables that this driver holds in memory. Spark makes it by name.
 */
public final class DraftCatalog implements TableCatalog {
  static final String NAME = "drafts";

  private static final Map<String, SparkTable> SHOWN = new ConcurrentHashMap<>();

  /** Shows a table as it is now, in place of the last one in that role; gives its name in SQL. */
  static String show(String role, org.apache.iceberg.Table table) {
    SHOWN.put(role, new SparkTable(table));
    return NAME + "." + role;
  }

  @Override
  public void initialize(String name, CaseInsensitiveStringMap options) {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Table loadTable(Identifier table) {
    return requireNonNull(SHOWN.get(table.name()));
  }

  @Override
  public Identifier[] listTables(String[] namespace) {
    return new Identifier[0];
  }

  @Override
  public Table alterTable(Identifier table, TableChange... changes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean dropTable(Identifier table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void renameTable(Identifier table, Identifier name) {
    throw new UnsupportedOperationException();
  }
}
