package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When a change is made, and in which run; a user's own edit has none. */
public record Stamp(Instant time, @Nullable Long run) {
  public String timeSql() {
    return "TIMESTAMPTZ " + Sql.text(time);
  }

  public String runSql() {
    return "CAST(" + (run == null ? "NULL" : run) + " AS BIGINT)";
  }
}
