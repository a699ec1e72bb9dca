package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ReadRequest.Extent;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/** Pairing by stored hashes, in SQL that DuckDB and Spark read alike. */
public final class PairingSql {
  private PairingSql() {}

  /**
   * The query for "pairs", as {@link Pairing} describes it.
   *
   * @param kept the lines that become rows
   * @param index {@link Loading#INDEX} of the stored rows that are in play
   */
  public static String byHashes(Rules rules, String kept, String index) {
    // A key check cannot tell whether a row without a key is still there.
    String condition = rules.extent() == Extent.KEYS ? "_rk_key IS NOT NULL" : "TRUE";
    return """
        SELECT line, old._rk_id, old._rk_position AS old_position, old._rk_orphaned AS was_orphaned,
          coalesce(new._rk_key, old._rk_key) AS _rk_key, new._rk_hash, new._rk_occurrence,
          %1$s AND old._rk_hash <> new._rk_hash AS differs, FALSE AS stale
        FROM (SELECT * FROM %2$s WHERE %4$s) new FULL JOIN (SELECT * FROM %3$s WHERE %4$s) old
          ON coalesce(new._rk_key, new._rk_hash) = coalesce(old._rk_key, old._rk_hash)
          AND new._rk_occurrence = old._rk_occurrence"""
        .formatted(rules.extent() != Extent.KEYS, kept, index, condition);
  }

  /** Whether a stored row's cursor value is ahead of the one just read, which has this cell. */
  public static String isAhead(Column cursor, String kept, String cell, String value, Instant now) {
    ColumnType type = cursor.format().type();
    // A date far in the future is a slip, and must not block its own correction.
    String plausible =
        Set.of(ColumnType.DATE, ColumnType.TIMESTAMP, ColumnType.TIMESTAMPTZ).contains(type)
            ? "%s < TIMESTAMP %s"
                .formatted(
                    kept,
                    Sql.text(
                        now.plus(Duration.ofDays(2))
                            .truncatedTo(java.time.temporal.ChronoUnit.SECONDS)))
            : kept + " IS NOT NULL";
    // An API may send its counter as a string, and 10 still follows 9.
    String isHigher =
        type == ColumnType.TEXT
            ? "coalesce(try_cast(%1$s AS DECIMAL(38, 9)) > try_cast(%2$s AS DECIMAL(38, 9)), %1$s > %2$s)"
            : "%s > %s";
    return "%s AND (%s IS NULL OR %s)".formatted(plausible, cell, isHigher.formatted(kept, value));
  }
}
