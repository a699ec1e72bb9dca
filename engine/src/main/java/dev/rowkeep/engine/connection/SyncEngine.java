package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What fills a connection's tables, and so where their rows are. */
public enum SyncEngine {
  /** Rowkeep itself, with the rows in the store. */
  LOCAL,
  /** Spark, with the rows in Iceberg. The store has only Rowkeep's records of the tables. */
  SPARK;

  /** Users give it, and the store keeps it, among the settings of the connection's source. */
  static final Setting SETTING =
      new Setting(
          "engine",
          Setting.Kind.TEXT,
          "What fills the tables: Rowkeep itself (the default), or Spark, for huge tables in Iceberg.",
          List.of("local", "spark"));

  public static SyncEngine chosenIn(Map<String, String> settings) {
    return "spark".equals(settings.get(SETTING.name())) ? SPARK : LOCAL;
  }

  static void requireKnown(Map<String, String> settings) {
    String chosen = settings.getOrDefault(SETTING.name(), "local");
    if (!SETTING.choices().contains(chosen)) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "There is no engine %s.".formatted(Words.quote(chosen)),
              "Choose local or spark.")
          .with(Remedy.set("engine", "local"), Remedy.set("engine", "spark"));
    }
  }

  public void require(@Nullable Mode mode) {
    if (this == SPARK && mode == Mode.LOG) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Iceberg tables cannot follow a change log.",
          "Keep this connection's tables in the store, or choose another mode than log.");
    }
  }

  public boolean keepsRowsInStore() {
    return this == LOCAL;
  }
}
