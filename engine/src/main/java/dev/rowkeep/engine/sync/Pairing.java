package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.sql.Slices;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Loading;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.ColumnType;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;

/**
 * Finds each sent row among the stored ones, and leaves the result in the work table "pairs".
 *
 * <p>It has a row for each sent or stored row in play: {@code line} (NULL if not sent), {@code
 * _rk_id}, {@code old_position} and {@code was_orphaned} (NULL if not stored), the identity columns
 * as they are to be, {@code differs} if a cell changed, and {@code stale} if the stored identity
 * columns must be rewritten.
 */
final class Pairing {
  private final WorkArea work;
  private final Table before;
  private final Shape shape;
  private final Rules rules;
  private final StoredRows stored;

  Pairing(WorkArea work, Table before, Shape shape, Rules rules, StoredRows stored) {
    this.work = work;
    this.before = before;
    this.shape = shape;
    this.rules = rules;
    this.stored = stored;
  }

  /** Trusts the stored hashes. {@code index} holds the stored rows that are in play. */
  void byStoredHashes(SentRows sent, String index) {
    // A key check cannot tell whether a row without a key is still there.
    String condition = rules.coverage() == Coverage.KEYS ? "_rk_key IS NOT NULL" : "TRUE";
    work.sql()
        .run(
            """
            CREATE TEMP TABLE pairs AS
            SELECT line, old._rk_id, old._rk_position AS old_position, old._rk_orphaned AS was_orphaned,
              coalesce(new._rk_key, old._rk_key) AS _rk_key, new._rk_hash, new._rk_occurrence,
              %s AND old._rk_hash <> new._rk_hash AS differs, FALSE AS stale
            FROM %s new FULL JOIN (SELECT * FROM %s WHERE %s) old
              ON coalesce(new._rk_key, new._rk_hash) = coalesce(old._rk_key, old._rk_hash)
              AND new._rk_occurrence = old._rk_occurrence"""
                .formatted(rules.coverage() != Coverage.KEYS, sent.kept(), index, condition));
  }

  /** A condition for the store: that a row is known by the same as a sent one. */
  String isSent() {
    return stored.among(
        Loading.IDENTITY, "SELECT %s FROM sent".formatted(Loading.IDENTITY), "UUID");
  }

  /**
   * Pairs the unseen lines of a file with orphans and the live rows at these positions. False if
   * one is known by the same as another live row, whose line is not in the stage to be ranked.
   */
  boolean amongVacated(SentRows sent, long[] positions) {
    Sql sql = work.sql();
    sql.run("CREATE TEMP TABLE vacated (place BIGINT)");
    try (DuckDBAppender vacated = sql.appender("vacated")) {
      for (long position : positions) {
        vacated.beginRow().append(position).endRow();
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    byStoredHashes(
        sent,
        "(FROM %s UNION FROM %s)"
            .formatted(stored.index(stored.liveAt("FROM vacated")), stored.index(isSent())));
    return sql.number(
            "SELECT count(*) FROM pairs WHERE NOT was_orphaned AND old_position NOT IN (FROM vacated)")
        == 0;
  }

  /**
   * Reads every stored cell, for when the stored hashes cannot be trusted or no longer apply.
   *
   * @param reidentify whether key, mode or columns changed, so that identities are made anew
   */
  void byStoredCells(SentRows sent, boolean reidentify) {
    Sql sql = work.sql();
    sql.run("SET SESSION preserve_insertion_order = false");
    sql.run(
        """
        CREATE TEMP TABLE stored AS
        SELECT _rk_id, _rk_position, _rk_orphaned, altered,
          _rk_key AS saved_key, _rk_hash AS saved_hash, _rk_occurrence AS saved_occurrence,
          %s AS key_now, %s AS hash_now, %s AS shared_hash
        FROM (SELECT %s, %s AS altered FROM %s)"""
            .formatted(
                reidentify ? RowHashes.ofKey(texts(shape.key()), rules.stream().info()) : "_rk_key",
                RowHashes.ofCells(texts(shape.sent())),
                reidentify ? RowHashes.ofCells(texts(shape.shared())) : "_rk_hash",
                stored.asText(shape.columns()),
                rules.force() ? alteredByHand() : "FALSE",
                stored.whole()));
    String newRows =
        reidentify
            ? kept("new_rows", renumberedSent(sent))
            : known(sent.kept(), Loading.IDENTITY, "_rk_occurrence");
    String oldRows =
        reidentify
            ? kept("old_rows", renumberedStored())
            : known("stored", "coalesce(saved_key, saved_hash)", "saved_occurrence");
    String retired =
        reidentify && shape.dropsColumns() ? "old.key_now IS NULL AND NOT old.alike" : "FALSE";
    Slices.fill(
        sql,
        "joined",
        Slices.byHash(sql.number("SELECT count(*) FROM stored"), "known_by"),
        slice ->
            """
            SELECT new.* EXCLUDE (known_by, place), old.* EXCLUDE (known_by, place),
              old.known_by IS NULL OR %1$s AS retired
            FROM (FROM %2$s WHERE %4$s) new FULL JOIN (FROM %3$s WHERE %4$s) old
              ON new.known_by = old.known_by AND new.place = old.place"""
                .formatted(retired, newRows, oldRows, slice));
    sql.run(
        """
        CREATE TEMP TABLE pairs AS
        SELECT *, _rk_id IS NOT NULL AND (_rk_key, _rk_hash, _rk_occurrence)
          IS DISTINCT FROM (saved_key, saved_hash, saved_occurrence) AS stale
        FROM (
          SELECT line, _rk_id, _rk_position AS old_position, _rk_orphaned AS was_orphaned,
            CASE WHEN line IS NULL THEN key_now ELSE _rk_key END AS _rk_key,
            coalesce(_rk_hash, %s) AS _rk_hash, coalesce(_rk_occurrence, %s) AS _rk_occurrence,
            hash_now <> joined._rk_hash OR altered AS differs,
            saved_key, saved_hash, saved_occurrence
          FROM joined)"""
            .formatted(
                reidentify ? "hash_now" : "saved_hash",
                reidentify ? occurrenceOfUnsent() : "saved_occurrence"));
  }

  /** Leaves alone the stored rows whose cursor is ahead of the one just read. */
  void keepHigherCursors(Column cursor, Instant now) {
    if (before.columns().stream().noneMatch(column -> column.number() == cursor.number())) {
      return;
    }
    ColumnType type = cursor.format().type();
    // A date far in the future is a slip, and must not block its own correction.
    String plausible =
        Set.of(ColumnType.DATE, ColumnType.TIMESTAMP, ColumnType.TIMESTAMPTZ).contains(type)
            ? "kept < TIMESTAMPTZ " + Sql.text(now.plus(Duration.ofDays(2)))
            : "kept IS NOT NULL";
    work.sql()
        .run(
            """
            UPDATE pairs SET differs = FALSE, stale = FALSE WHERE _rk_id IN (
              SELECT _rk_id FROM pairs JOIN stage ON stage.rowid = line JOIN (SELECT _rk_id, %s AS kept FROM %s) USING (_rk_id)
              WHERE differs AND %s AND (%s IS NULL OR kept > %s))"""
                .formatted(
                    Sql.name(cursor.sql()),
                    stored.whole("SELECT _rk_id FROM pairs WHERE differs"),
                    plausible,
                    shape.cell(cursor),
                    cursor.format().parse(shape.cell(cursor))));
  }

  /** One join or sort to a statement: several at once outgrow the memory limit on large tables. */
  private String kept(String name, String relation) {
    work.sql().run("CREATE TEMP TABLE %s AS FROM %s".formatted(name, relation));
    return name;
  }

  private static String known(String rows, String knownBy, String place) {
    return "(SELECT *, %s AS known_by, %s AS place FROM %s)".formatted(knownBy, place, rows);
  }

  /** Rows without a key are matched on the columns that both sides have. */
  private String renumberedSent(SentRows sent) {
    String lines =
        "(SELECT *, %s AS known_by FROM %s JOIN (SELECT rowid AS line, %s AS shared FROM stage) USING (line))"
            .formatted(
                contentOrKey("_rk_key", "shared", "TRUE"),
                sent.kept(),
                RowHashes.ofCells(shape.cells(shape.shared())));
    // Once a column is gone, rows that differ only elsewhere could be paired by luck alone.
    String pairable =
        shape.dropsColumns()
            ? "_rk_key IS NOT NULL OR min(_rk_hash) OVER same = max(_rk_hash) OVER same"
            : "TRUE";
    return """
        (SELECT * EXCLUDE (shared),
          CASE WHEN %s THEN row_number() OVER (PARTITION BY known_by ORDER BY _rk_occurrence * (_rk_key IS NOT NULL)::INT, line) END AS place
        FROM %s WINDOW same AS (PARTITION BY known_by))"""
        .formatted(pairable, kept("sent_lines", lines));
  }

  private String renumberedStored() {
    String rows =
        "(SELECT *, %s AS known_by, %s AS is_outdated FROM stored)"
            .formatted(
                contentOrKey("key_now", "shared_hash", "saved_occurrence <> 0"), isOutdated());
    // Orphans must not keep live rows from pairing, so live rows are judged among themselves.
    return """
        (SELECT *, CASE WHEN key_now IS NOT NULL OR alike OR %s THEN turn END AS place FROM (
          SELECT *, row_number() OVER (PARTITION BY known_by ORDER BY _rk_orphaned, is_outdated, _rk_position, _rk_id) AS turn,
            min(saved_hash) OVER peers = max(saved_hash) OVER peers AS alike
          FROM %s WINDOW peers AS (PARTITION BY known_by ORDER BY _rk_orphaned)))"""
        .formatted(!shape.dropsColumns(), kept("stored_rows", rows));
  }

  /** When only one of the stored rows that now share a key stays, it is the one sent again. */
  private String isOutdated() {
    return rules.skipsDuplicates() && !shape.key().isEmpty()
        ? "key_now IS NOT NULL AND hash_now NOT IN (SELECT _rk_hash FROM sent)"
        : "FALSE";
  }

  private String contentOrKey(String key, String content, String contentCounts) {
    return shape.shared().isEmpty()
        ? key
        : "coalesce(%s, CASE WHEN %s THEN %s END)".formatted(key, contentCounts, content);
  }

  /** Unsent rows queue behind the sent ones that they resemble. A retired row, 0, never returns. */
  private static String occurrenceOfUnsent() {
    return """
        CASE WHEN retired THEN 0 ELSE row_number() OVER (
          PARTITION BY coalesce(joined._rk_key, joined._rk_hash, key_now, hash_now)
          ORDER BY line IS NULL, line IS NULL AND retired, _rk_orphaned, _rk_position, _rk_id) END""";
  }

  /** A value can be altered without its text showing it, when a kept spelling hides it. */
  private String alteredByHand() {
    StringJoiner checks = new StringJoiner(", ", "greatest(FALSE, ", ")").setEmptyValue("FALSE");
    Set<Integer> sent = shape.sent().stream().map(Column::number).collect(Collectors.toSet());
    for (Column column : before.columns()) {
      if (sent.contains(column.number())) {
        String expected =
            TypedRows.storable(
                work.dialect(), column.slot(), column.format().parse(column.spelledSql()));
        checks.add("%s IS DISTINCT FROM %s".formatted(Sql.name(column.sql()), expected));
      }
    }
    return checks.toString();
  }

  private static List<String> texts(List<Column> columns) {
    return columns.stream().map(Column::textName).toList();
  }
}
