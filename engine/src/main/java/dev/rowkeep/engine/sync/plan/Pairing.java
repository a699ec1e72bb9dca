package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Slices;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.duckdb.DuckDBAppender;

/**
 * Finds each sent row among the stored ones, and leaves the result in the work table "pairs".
 *
 * <p>It has a row for each sent or stored row in play: {@code line} (NULL if not sent), {@code
 * _rk_id}, {@code old_position} and {@code was_orphaned} (NULL if not stored), the identity columns
 * as they are to be, {@code differs} if a cell changed, and {@code stale} if the stored identity
 * columns must be rewritten.
 */
final class Pairing implements CellPairing.Keeper {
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
    work.sql().run("CREATE TEMP TABLE pairs AS " + PairingSql.byHashes(rules, sent.kept(), index));
  }

  /**
   * A condition for the store: that a row is known by the same as a sent one, or has such a key.
   */
  String isSent(Optional<String> otherKeys) {
    String sent = "SELECT %s FROM sent".formatted(Loading.IDENTITY);
    return stored.among(
        Loading.IDENTITY, sent + otherKeys.map(" UNION ALL "::concat).orElse(""), "UUID");
  }

  /**
   * Pairs the staged lines of a partial layout with orphans and its vacated rows, and with the rows
   * of older files that have their keys. False if a line that is not in the stage may bear on that.
   */
  boolean amongVacated(SentRows sent, Layout layout) {
    Sql sql = work.sql();
    keepPositions("vacated", layout.vacated());
    byStoredHashes(
        sent,
        "(FROM %s UNION FROM %s)"
            .formatted(
                stored.index(stored.liveAt("FROM vacated")),
                stored.index(isSent(Optional.empty()))));
    LongStream.Builder taken = LongStream.builder();
    boolean newestWins = rules.skipsDuplicates() && rules.cursor() == null;
    sql.each(
        """
        SELECT CASE WHEN %s AND _rk_key IS NOT NULL THEN old_position ELSE %d END
        FROM pairs WHERE NOT was_orphaned AND old_position NOT IN (FROM vacated)"""
            .formatted(newestWins, Positions.NONE),
        row -> taken.add(row.getLong(1)));
    return layout.takeOver(taken.build().toArray()) && !uncovers(layout.otherFiles().covering());
  }

  /** Whether a key has gone from a file, so that an older file's row for it may return. */
  private boolean uncovers(long[] covering) {
    if (covering.length == 0) {
      return false;
    }
    keepPositions("covering", covering);
    return work.sql()
            .number(
                "SELECT count(*) FROM pairs WHERE line IS NULL AND _rk_key IS NOT NULL AND NOT was_orphaned AND old_position IN (FROM covering)")
        > 0;
  }

  private void keepPositions(String name, long[] positions) {
    work.sql().run("CREATE TEMP TABLE %s (place BIGINT)".formatted(name));
    try (DuckDBAppender places = work.sql().appender(name)) {
      for (long position : positions) {
        places.beginRow().append(position).endRow();
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
  }

  /** See {@link CellPairing}. */
  void byStoredCells(SentRows sent, boolean reidentify) {
    CellPairing cells = new CellPairing(before, shape, rules, reidentify);
    keep(
        "stored",
        cells.storedQuery(
            stored.whole(), (slot, value) -> TypedRows.storable(work.dialect(), slot, value)));
    if (rules.force()) {
      work.dialect()
          .alteredUnseen(work, before, stored.whole())
          .map("UPDATE stored SET altered = TRUE WHERE _rk_id IN (FROM %s)"::formatted)
          .ifPresent(work.sql()::run);
    }
    String kept =
        reidentify
            ? "(FROM %s JOIN (SELECT rowid AS line, %s AS shared FROM stage) USING (line))"
                .formatted(sent.kept(), cells.sharedHash())
            : sent.kept();
    keep("pairs", cells.pairsQuery(kept, this));
  }

  /** Leaves alone the stored rows whose cursor is ahead of the one just read. */
  void keepHigherCursors(Column cursor, Instant now) {
    String cell = shape.cell(cursor);
    work.sql()
        .run(
            """
            UPDATE pairs SET differs = FALSE, stale = FALSE WHERE _rk_id IN (
              SELECT _rk_id FROM pairs JOIN stage ON stage.rowid = line JOIN (SELECT _rk_id, %s AS kept FROM %s) USING (_rk_id)
              WHERE differs AND %s)"""
                .formatted(
                    Sql.name(cursor.sql()),
                    stored.whole("SELECT _rk_id FROM pairs WHERE differs"),
                    PairingSql.isAhead(cursor, "kept", cell, cursor.format().parse(cell), now)));
  }

  /** One join or sort to a statement: several at once outgrow the memory limit on large tables. */
  @Override
  public String keep(String name, String query) {
    work.sql().run("CREATE TEMP TABLE %s AS %s".formatted(name, query));
    return name;
  }

  @Override
  public String keepJoin(String name, UnaryOperator<String> query) {
    long rows = work.sql().number("SELECT count(*) FROM stored");
    Slices.fill(work.sql(), name, Slices.byHash(rows, "known_by"), query);
    return name;
  }
}
