package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.sync.run.Run;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * How old a table's rows are; null where that has never happened.
 *
 * @param lastSync when its last sync started, however that ended
 * @param lastGood when the last one started that left the table in line with its origin
 */
public record Freshness(@Nullable Instant lastSync, @Nullable Instant lastGood) {
  static Freshness of(Sql sql, long streamId) {
    return sql.first(
            """
            SELECT max(started_at), max(started_at) FILTER (WHERE outcome IN ('applied', 'unchanged'))
            FROM rowkeep.stream_results JOIN rowkeep.runs ON id = run_id
            WHERE stream_id = ? AND %s"""
                .formatted(Run.Cause.syncsSql()),
            row -> new Freshness(instant(row, 1), instant(row, 2)),
            streamId)
        .orElseThrow();
  }

  private static @Nullable Instant instant(ResultSet row, int column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }
}
