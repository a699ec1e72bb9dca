package dev.rowkeep.spark;

import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.encryption.EncryptionManager;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Gathers changes to a table, Spark's writes among them, for one commit. Unlike Iceberg's own
 * transactions, it never tries again on top of another's commit: its plan would no longer be right.
 */
final class Draft implements TableOperations {
  private final TableOperations real;
  private final @Nullable TableMetadata base;
  private TableMetadata current;

  /** {@code base} is null for a table that does not exist yet. */
  Draft(TableOperations real, @Nullable TableMetadata base, TableMetadata start) {
    this.real = real;
    this.base = base;
    this.current = start;
  }

  void publish() {
    real.commit(base, current);
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata from, TableMetadata to) {
    current = to;
  }

  @Override
  public FileIO io() {
    return real.io();
  }

  @Override
  public EncryptionManager encryption() {
    return real.encryption();
  }

  @Override
  public String metadataFileLocation(String fileName) {
    return real.temp(current).metadataFileLocation(fileName);
  }

  @Override
  public LocationProvider locationProvider() {
    return real.temp(current).locationProvider();
  }
}
