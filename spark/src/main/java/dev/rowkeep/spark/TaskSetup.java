package dev.rowkeep.spark;

import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.Connector;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.io.FileIO;

/**
 * What every task is told. It travels inside the task, which Spark's pages do not show.
 *
 * @param settings by their variables
 * @param scratch the folder, beside the table, for this run's pieces
 */
record TaskSetup(HashMap<String, String> settings, FileIO io, String scratch, Connectors connectors)
    implements Serializable {
  /** Makes the built-in connectors, on an executor. */
  interface Connectors extends Supplier<List<Connector>>, Serializable {}

  Settings loadSettings() {
    return Settings.load(Map.of(), settings);
  }

  @Override
  public String toString() {
    return "Site[" + scratch + "]";
  }
}
