package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one sync algorithm: compares a staged read with its table and says what to write. */
public final class Planner {
  private final WorkArea work;
  private final Sql sql;
  private final Table before;
  private final Staged read;
  private final Rules rules;
  private final Stamp stamp;
  private final Layout layout;
  private final Shape shape;
  private final StoredRows stored;

  public Planner(
      WorkArea work, Table before, Staged read, Rules rules, Stamp stamp, Layout layout) {
    this.layout = layout;
    this.work = work;
    this.sql = work.sql();
    this.before = before;
    this.read = read;
    this.rules = rules;
    this.stamp = stamp;
    this.shape = new Shape(before, read, rules, stamp.time(), true);
    this.stored = new StoredRows(work, before);
  }

  public Optional<Plan> plan() {
    return plan(null);
  }

  /**
   * Empty only for some of the origin's rows, when they cannot be judged without the others.
   *
   * @param census for a read of changes that may leave deletions out
   */
  public Optional<Plan> plan(@Nullable Census census) {
    if (rules.extent() == Extent.CHANGES && shape.reidentifies()) {
      return Optional.empty();
    }
    boolean pairs = before.exists() && rules.pairsRows();
    Deletions deletions = Deletions.takeFromStage(sql, shape, before, stored);
    SentRows sent = new SentRows(sql, shape, rules, pairs);
    if (pairs && !pair(sent, deletions)) {
      return Optional.empty();
    }
    Optional<String> gone = deletions.keys();
    if (census != null) {
      if (!census.pairUnlisted(sql, shape, before, stored)) {
        return Optional.empty();
      }

      gone = Optional.of("SELECT _rk_key FROM pairs WHERE line IS NULL");
    }
    if (!read.files().isEmpty()) {
      layout.note(sent.fileRepeats());
    } else if (rules.followsOrder()) {
      sent.eachRepeated(row -> layout.repeated().set(layout.line(row)));
    }
    ChangedRows rows = new ChangedRows(work, before, shape, stored, stamp);
    Totals totals;
    if (pairs) {
      totals = decide(sent, gone);
      rows.gatherChanged(totals.counts());
    } else {
      totals = allNew(sent, deletions);
      rows.gatherAllAsNew(sent);
    }
    TypedRows typed = rows.settleTypes();
    ShownCells shown = new ShownCells(sql, before, read, shape, stored, typed.columns(), !pairs);
    RowWrites writes = shown.addTo(rows.writes(typed, totals), idsOfLines(pairs));
    Table after = before.withColumns(shown.columns()).withRows(shape.identity(), totals.tally());

    List<Warning> standing = new ArrayList<>(read.warnings());
    standing.addAll(sent.duplicatesWarnings());
    if (rules.wantsKey()) {
      // Some of the lines cannot show which columns are unique, so the last advice stands.
      standing.add(
          layout.isPartial()
              ? KeySuggestions.lastWarning(before)
              : KeySuggestions.noKeyWarning(sql, shape));
    }
    List<Warning> warnings = new ArrayList<>(shape.warnings());
    warnings.addAll(typed.warnings());
    return Optional.of(
        new Plan(
            before,
            after,
            shape,
            totals.counts(),
            totals.liveBefore(),
            writes,
            warnings,
            standing,
            Stream.concat(
                    deletions.notice(rules).stream(),
                    Duplicates.notice(rules, totals.counts()).stream())
                .toList()));
  }

  private String idsOfLines(boolean pairs) {
    return pairs
        ? "SELECT line, coalesce(pairs._rk_id, changes._rk_id) AS _rk_id FROM pairs LEFT JOIN changes USING (line) WHERE line IS NOT NULL"
        : "SELECT rowid AS line, rowid + %d AS _rk_id FROM stage"
            .formatted(before.tally().nextRowId());
  }

  private boolean pair(SentRows sent, Deletions deletions) {
    sql.keepRowOrder(false);
    Pairing pairing = new Pairing(work, before, shape, rules, stored);
    if (layout.isPartial()) {
      return !shape.reidentifies() && pairing.amongVacated(sent, layout);
    }
    if (shape.reidentifies() || rules.force()) {
      pairing.byStoredCells(sent, shape.reidentifies());
    } else {
      pairing.byStoredHashes(
          sent, stored.index(rules.leavesRowsOut() ? pairing.isSent(deletions.keys()) : "TRUE"));
    }
    RereadRows.pair(sql, before, shape, stored);
    shape
        .protectedCursor()
        .ifPresent(
            cursor -> {
              pairing.keepHigherCursors(cursor, stamp.time());
              deletions.keepHigherCursors(cursor, stored, stamp.time());
            });
    return true;
  }

  private Totals decide(SentRows sent, Optional<String> deletedKeys) {
    Changes changes = new Changes(sql, before, rules.fate(deletedKeys));
    if (rules.followsOrder()) {
      changes.follow(new Placement(sql, layout, stored));
    }
    boolean seesAllRows = rules.extent() == Extent.ALL && !layout.isPartial();
    return changes.decide(sent.duplicates() + layout.otherFiles().duplicates(), seesAllRows);
  }

  private Totals allNew(SentRows sent, Deletions deletions) {
    Table.Tally start = before.tally();
    long added = read.rows() - sent.skipped() - deletions.lines();
    return new Totals(
        new Counts(added, 0, 0, 0, 0, 0, sent.duplicates()),
        0,
        start.live(),
        new Table.Tally(
            start.live() + added,
            start.orphaned(),
            start.nextRowId() + read.rows(),
            start.lastPosition() + read.rows() * Loading.GAP));
  }
}
