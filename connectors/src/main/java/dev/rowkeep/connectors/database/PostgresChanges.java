package dev.rowkeep.connectors.database;

import dev.rowkeep.connectors.database.CursorPlanner.Step;
import dev.rowkeep.spi.ReadResult;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows written since an earlier read by their xmin, the transaction that wrote them.
 * Whatever that read did not see was written by a transaction, or a subtransaction, no older than
 * the oldest one then open.
 */
final class PostgresChanges {
  /** Rows hold 32 bits of a transaction's number, which compare rightly up to twice this far. */
  private static final long LONGEST_SPAN = 1L << 30;

  /** The source keeps six bytes for each written row's place, and all may have been written. */
  private static final long MOST_ROWS_TO_PLACE = 10_000_000;

  private static final String COUNT =
      "SELECT count(*), count(*) FILTER (WHERE %s), NULL::bytea FROM %s";

  private static final String COUNT_AND_PLACE =
      """
      SELECT n, length(places) / 6, CASE WHEN length(places) / 6 <= 100000 THEN places END
      FROM (SELECT count(*) AS n, string_agg(tidsend(ctid), '') FILTER (WHERE %s) AS places FROM %s) counted""";

  /**
   * The snapshot's bounds, and a hash of all that can change a table's cells without writing its
   * rows. A row of the catalogue gets a new xmin whenever it is altered. There is no answer for a
   * table whose rows could change unseen even so.
   */
  private static final String STANDING =
      """
      WITH RECURSIVE parts(oid, link) AS (
        SELECT %1$s::regclass::oid, ''
        UNION ALL
        SELECT inhrelid, i.xmin::text FROM pg_inherits i JOIN parts ON inhparent = parts.oid
      ), types(oid) AS (
        SELECT reltype FROM pg_class WHERE oid = %1$s::regclass
        UNION
        SELECT used FROM types JOIN pg_type t ON t.oid = types.oid, unnest(ARRAY[t.typelem, t.typbasetype]
          || ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0)
          || ARRAY(SELECT refobjid FROM pg_depend WHERE t.typtype IN ('r', 'm') AND objid = t.oid
                     AND classid = 'pg_type'::regclass AND refclassid = classid)) used
      ), known AS (
        SELECT ARRAY(SELECT oid FROM parts) AS parts, ARRAY(SELECT oid FROM types) AS types
      )
      SELECT txid_snapshot_xmin(txid_current_snapshot()), txid_snapshot_xmax(txid_current_snapshot()),
        md5(concat_ws(' ', pg_postmaster_start_time(), current_user, current_setting('lc_monetary'),
          -- Recovery from a crash can lose commits. It keeps the start time, but resets the statistics.
          (SELECT stats_reset FROM pg_stat_get_archiver()),
          (SELECT concat(oid, ':', xmin) FROM pg_database WHERE datname = current_database()),
          ARRAY(SELECT concat(oid, ':', xmin) FROM pg_extension ORDER BY 1),
          ARRAY(SELECT concat(oid, ':', link, ':', pg_relation_filenode(oid)) FROM parts ORDER BY 1),
          ARRAY(SELECT indexrelid FROM pg_index WHERE indrelid = %1$s::regclass AND indisprimary),
          ARRAY(SELECT concat(oid, ':', xmin) FROM pg_enum WHERE enumtypid = ANY (types) ORDER BY 1),
          ARRAY(SELECT concat(attrelid, ':', attnum, ':', xmin) FROM pg_attribute WHERE attnum > 0
                  AND attrelid = ANY (parts || ARRAY(SELECT typrelid FROM pg_type WHERE oid = ANY (types))) ORDER BY 1)))
      FROM known
      WHERE has_table_privilege(%1$s, 'SELECT')
        AND EXISTS (SELECT FROM pg_index WHERE indrelid = %1$s::regclass AND indisprimary AND indisvalid)
        -- Only the heap, which is access method 2, keeps an xmin for each row.
        AND NOT EXISTS (SELECT FROM pg_class WHERE oid = ANY (parts)
          AND (relkind NOT IN ('r', 'p') OR relam NOT IN (0, 2) OR relpersistence <> 'p' OR relrowsecurity))
        AND NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = ANY (parts))
        -- Extensions mask cells by such labels.
        AND NOT EXISTS (SELECT FROM pg_seclabel WHERE objoid = ANY (parts))
        -- Virtual columns are worked out, and references print as names, when they are read.
        AND NOT EXISTS (SELECT FROM pg_attribute a WHERE attrelid = %1$s::regclass AND attnum > 0 AND atthasdef
          AND to_json(a) ->> 'attgenerated' = 'v')
        AND NOT EXISTS (SELECT FROM pg_type WHERE oid = ANY (types)
          AND typnamespace = 'pg_catalog'::regnamespace AND (typname LIKE 'reg%%' OR typname = 'aclitem'))
        -- These spread a table over servers that each number their own transactions.
        AND NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')
        AND version() !~ 'Greenplum|Cloudberry|Postgres-X|-YB-'""";

  /** Rows keep their xmin when they are frozen, so very old ones may seem to be in the future. */
  private static final String WRITTEN_SINCE =
      "age(xmin) <= (SELECT age('%d'::xid)) AND age(xmin) >= 0";

  /**
   * A snapshot of a table.
   *
   * @param oldest the oldest transaction that was open
   * @param next the first that had not ended
   */
  record Standing(long oldest, long next, String hash) {
    static Standing parse(String state) {
      String[] parts = state.split(" ", 3);
      return new Standing(Long.parseLong(parts[0]), Long.parseLong(parts[1]), parts[2]);
    }

    boolean follows(Standing earlier) {
      return hash.equals(earlier.hash)
          && next >= earlier.next
          && next - earlier.oldest < LONGEST_SPAN;
    }

    String save() {
      return oldest + " " + next + " " + hash;
    }
  }

  /** {@code written} rows meet {@code condition}. */
  private record Count(long all, long written, String condition) {}

  private final Connection connection;
  private final SourceTable table;

  PostgresChanges(Connection connection, SourceTable table) {
    this.connection = connection;
    this.table = table;
  }

  /** Which rows to read after the read that left this state: on any doubt, all. */
  Step since(@Nullable String state) throws SQLException {
    Statements.run(connection, "SAVEPOINT changes");
    try {
      Optional<Standing> now = standing();
      return now.isEmpty() ? everything(null) : step(now.get(), state);
    } catch (SQLException notQuitePostgres) {
      if (connection.isClosed()) {
        throw notQuitePostgres;
      }
      Statements.run(connection, "ROLLBACK TO SAVEPOINT changes");
      return everything(null);
    }
  }

  private Step step(Standing now, @Nullable String state) throws SQLException {
    if (state == null || !now.follows(Standing.parse(state))) {
      return everything(now.save());
    }
    long oldest = Standing.parse(state).oldest();
    Count count = count(WRITTEN_SINCE.formatted(oldest & 0xFFFF_FFFFL));
    // A whole read goes in parallel, and needs no list of keys.
    if (count.written() * 2 > count.all()) {
      return everything(now.save());
    }
    boolean isQuiet = count.written() == 0;
    // The state of a quiet table still holds, and keeping it spares the store a write.
    String next = isQuiet && now.next() - oldest < LONGEST_SPAN / 8 ? state : now.save();
    return new Step(
        isQuiet ? "FALSE" : count.condition(),
        ReadResult.changes(next, false, new ReadResult.Changes(count.written(), count.all())));
  }

  private static Step everything(@Nullable String state) {
    return new Step(null, new ReadResult(state, false, null));
  }

  private Optional<Standing> standing() throws SQLException {
    List<Standing> found = new ArrayList<>();
    Statements.each(
        connection,
        STANDING.formatted(Statements.quote(table.sql(), "'")),
        row -> found.add(new Standing(row.getLong(1), row.getLong(2), row.getString(3))));
    return found.stream().findFirst();
  }

  /** Also notes where a few written rows are, so that fetching them needs no second scan. */
  private Count count(String condition) throws SQLException {
    Long estimate = table.estimatedRows();
    String query = estimate != null && estimate < MOST_ROWS_TO_PLACE ? COUNT_AND_PLACE : COUNT;
    List<Count> found = new ArrayList<>();
    Statements.each(
        connection,
        query.formatted(condition, table.sql()),
        row ->
            found.add(new Count(row.getLong(1), row.getLong(2), condition + at(row.getBytes(3)))));
    return found.get(0);
  }

  private static String at(byte @Nullable [] places) {
    if (places == null) {
      return "";
    }
    StringJoiner list = new StringJoiner(",", " AND ctid = ANY ('{", "}'::tid[])");
    for (ByteBuffer each = ByteBuffer.wrap(places); each.hasRemaining(); ) {
      list.add("\"(" + Integer.toUnsignedLong(each.getInt()) + "," + each.getShort() + ")\"");
    }
    return list.toString();
  }
}
