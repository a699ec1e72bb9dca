package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Pairs rows by their stored cells, for when the stored hashes cannot be trusted or no longer
 * apply. All but {@link #storedQuery} is SQL that DuckDB and Spark read alike.
 *
 * @param reidentify whether key, mode or columns changed, so that identities are made anew
 */
public record CellPairing(Table before, Shape shape, Rules rules, boolean reidentify) {
  /** Turns a query into a relation, kept in whatever way suits the engine. */
  public interface Keeper {
    String keep(String name, String query);

    /** For a join that takes a condition on "known_by", and may be run in slices of it. */
    String keepJoin(String name, UnaryOperator<String> query);
  }

  /**
   * DuckDB's query for the relation "stored".
   *
   * @param rows every row, as stored
   * @param storable SQL for a value as a slot would hold it
   */
  public String storedQuery(String rows, BiFunction<Slot, String, String> storable) {
    return """
        SELECT _rk_id, _rk_position, _rk_orphaned, altered,
          _rk_key AS saved_key, _rk_hash AS saved_hash, _rk_occurrence AS saved_occurrence,
          %s AS key_now, %s AS hash_now, %s AS shared_hash
        FROM (SELECT %s, %s AS altered FROM %s)"""
        .formatted(
            reidentify ? RowHashes.ofKey(texts(shape.key()), rules.stream().info()) : "_rk_key",
            RowHashes.ofCells(texts(shape.sent())),
            reidentify ? RowHashes.ofCells(texts(shape.shared())) : "_rk_hash",
            StoredRows.asText(before, shape.columns()),
            rules.force() ? alteredByHand(storable) : "FALSE",
            rows);
  }

  /** DuckDB's SQL for the hash of a staged line's cells in the columns that both sides have. */
  public String sharedHash() {
    return RowHashes.ofCells(shape.cells(shape.shared()));
  }

  /**
   * The query for "pairs", as {@link Pairing} describes it. It reads "stored" and "sent".
   *
   * @param kept the lines that become rows; if identities are made anew, with {@link #sharedHash}
   *     as "shared"
   */
  public String pairsQuery(String kept, Keeper keeper) {
    String newRows =
        reidentify
            ? keeper.keep("new_rows", renumberedSent(kept, keeper))
            : known(kept, Loading.IDENTITY, "_rk_occurrence");
    String oldRows =
        reidentify
            ? keeper.keep("old_rows", renumberedStored(keeper))
            : known("stored", "coalesce(saved_key, saved_hash)", "saved_occurrence");
    String retired =
        reidentify && shape.dropsColumns() ? "old.key_now IS NULL AND NOT old.alike" : "FALSE";
    String joined =
        keeper.keepJoin(
            "joined",
            slice ->
                """
                SELECT line, _rk_key AS sent_key, _rk_hash AS sent_hash, _rk_occurrence AS sent_occurrence,
                  _rk_id, _rk_position, _rk_orphaned, altered, saved_key, saved_hash, saved_occurrence,
                  key_now, hash_now, old.known_by IS NULL OR %1$s AS retired
                FROM (SELECT * FROM %2$s WHERE %4$s) new FULL JOIN (SELECT * FROM %3$s WHERE %4$s) old
                  ON new.known_by = old.known_by AND new.place = old.place"""
                    .formatted(retired, newRows, oldRows, slice));
    return """
        SELECT *, _rk_id IS NOT NULL AND ((_rk_key IS DISTINCT FROM saved_key)
            OR _rk_hash <> saved_hash OR _rk_occurrence <> saved_occurrence) AS stale
        FROM (
          SELECT line, _rk_id, _rk_position AS old_position, _rk_orphaned AS was_orphaned,
            CASE WHEN line IS NULL THEN key_now ELSE sent_key END AS _rk_key,
            coalesce(sent_hash, %s) AS _rk_hash, coalesce(sent_occurrence, %s) AS _rk_occurrence,
            hash_now <> sent_hash OR altered AS differs,
            saved_key, saved_hash, saved_occurrence
          FROM %s)"""
        .formatted(
            reidentify ? "hash_now" : "saved_hash",
            reidentify ? occurrenceOfUnsent() : "saved_occurrence",
            joined);
  }

  private static String known(String rows, String knownBy, String place) {
    return "(SELECT *, %s AS known_by, %s AS place FROM %s)".formatted(knownBy, place, rows);
  }

  /** Rows without a key are matched on the columns that both sides have. */
  private String renumberedSent(String kept, Keeper keeper) {
    String lines =
        "SELECT *, %s AS known_by FROM %s"
            .formatted(contentOrKey("_rk_key", "shared", "TRUE"), kept);
    // Once a column is gone, rows that differ only elsewhere could be paired by luck alone.
    String pairable =
        shape.dropsColumns()
            ? "_rk_key IS NOT NULL OR min(_rk_hash) OVER (PARTITION BY known_by) = max(_rk_hash) OVER (PARTITION BY known_by)"
            : "TRUE";
    return """
        SELECT line, _rk_key, _rk_hash, _rk_occurrence, known_by,
          CASE WHEN %s THEN row_number() OVER (
            PARTITION BY known_by ORDER BY CASE WHEN _rk_key IS NULL THEN 0 ELSE _rk_occurrence END, line) END AS place
        FROM %s"""
        .formatted(pairable, keeper.keep("sent_lines", lines));
  }

  private String renumberedStored(Keeper keeper) {
    String rows =
        "SELECT *, %s AS known_by, %s AS is_outdated FROM stored"
            .formatted(
                contentOrKey("key_now", "shared_hash", "saved_occurrence <> 0"), isOutdated());
    // Orphans must not keep live rows from pairing, so live rows are judged among themselves.
    return """
        SELECT *, CASE WHEN key_now IS NOT NULL OR alike OR %1$s THEN turn END AS place FROM (
          SELECT *, row_number() OVER (PARTITION BY known_by ORDER BY _rk_orphaned, is_outdated, _rk_position, _rk_id) AS turn,
            min(saved_hash) OVER (%3$s) = max(saved_hash) OVER (%3$s) AS alike
          FROM %2$s)"""
        .formatted(
            !shape.dropsColumns(),
            keeper.keep("stored_rows", rows),
            "PARTITION BY known_by ORDER BY _rk_orphaned");
  }

  /** When only one of the stored rows that now share a key stays, it is the one sent again. */
  private String isOutdated() {
    return rules.skipsDuplicates() && !shape.key().isEmpty()
        ? "key_now IS NOT NULL AND NOT EXISTS (SELECT 1 FROM sent WHERE sent._rk_hash = hash_now)"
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
          PARTITION BY coalesce(sent_key, sent_hash, key_now, hash_now)
          ORDER BY line IS NULL, line IS NULL AND retired, _rk_orphaned, _rk_position, _rk_id) END""";
  }

  /** A value can be altered without its text showing it, when a kept spelling hides it. */
  private String alteredByHand(BiFunction<Slot, String, String> storable) {
    StringJoiner checks = new StringJoiner(", ", "greatest(FALSE, ", ")").setEmptyValue("FALSE");
    Set<Integer> sent = shape.sent().stream().map(Column::number).collect(Collectors.toSet());
    for (Column column : before.columns()) {
      if (sent.contains(column.number())) {
        String expected = storable.apply(column.slot(), column.format().parse(column.spelledSql()));
        checks.add("%s IS DISTINCT FROM %s".formatted(Sql.name(column.sql()), expected));
      }
    }
    return checks.toString();
  }

  private static List<String> texts(List<Column> columns) {
    return columns.stream().map(Column::textName).toList();
  }
}
