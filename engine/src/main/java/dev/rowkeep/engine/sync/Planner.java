package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.format.Staged;
import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.table.Column;
import dev.rowkeep.engine.table.Loading;
import dev.rowkeep.engine.table.Table;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;

/** The one sync algorithm: compares a staged read with its table and says what to write. */
final class Planner {
  private final WorkArea work;
  private final Sql sql;
  private final Table before;
  private final Staged read;
  private final Rules rules;
  private final Stamp stamp;
  private final Shape shape;
  private final StoredRows stored;
  private final Table.Identity identity;

  Planner(WorkArea work, Table before, Staged read, Rules rules, Stamp stamp) {
    this.work = work;
    this.sql = work.sql();
    this.before = before;
    this.read = read;
    this.rules = rules;
    this.stamp = stamp;
    this.shape = new Shape(before, read, rules, stamp.time());
    this.stored = new StoredRows(work, before);
    this.identity =
        new Table.Identity(rules.mode(), shape.key().stream().map(Column::number).toList());
  }

  Plan plan() {
    boolean pairs = before.exists() && rules.pairsRows();
    SentRows sent = new SentRows(sql, shape, rules, pairs);
    Lines lines = Lines.of(sql, read);
    ChangedRows rows = new ChangedRows(work, before, shape, stored, stamp);
    Changes.Totals totals;
    if (pairs) {
      totals = compare(sent, lines);
      rows.gatherChanged(totals.counts());
    } else {
      totals = allNew(sent, lines);
      rows.gatherAllAsNew(sent, lines);
    }
    TypedRows typed = rows.settleTypes();
    Table after = before.withColumns(typed.columns()).withRows(identity, totals.tally());

    List<Warning> standing = new ArrayList<>(read.warnings());
    sent.duplicatesWarning().ifPresent(standing::add);
    if (rules.mode() == Mode.MIRROR && rules.stream().keyInUse().isEmpty()) {
      standing.add(KeySuggestions.noKeyWarning(sql, shape));
    }
    List<Warning> warnings = new ArrayList<>(shape.warnings());
    warnings.addAll(typed.warnings());
    return new Plan(
        before,
        after,
        shape,
        totals.counts(),
        totals.liveBefore(),
        rows.writes(typed, totals),
        warnings,
        standing);
  }

  private Changes.Totals compare(SentRows sent, Lines lines) {
    Pairing pairing = new Pairing(work, before, shape, rules, stored);
    boolean reidentify = shape.isReshaped() || !identity.equals(before.identity());
    boolean seesAllRows = true;
    if (reidentify || rules.force()) {
      pairing.byStoredCells(sent, reidentify);
    } else if (rules.coverage() == Coverage.SOME) {
      String identities = "SELECT %s FROM sent".formatted(Loading.IDENTITY);
      pairing.byStoredHashes(
          sent, stored.index(stored.among(Loading.IDENTITY, identities, "UUID")));
      seesAllRows = false;
    } else {
      pairing.byStoredHashes(sent, stored.index("TRUE"));
      seesAllRows = rules.coverage() == Coverage.ALL;
    }
    Column cursor = shape.cursor();
    if (cursor != null && rules.keepsHigherCursor()) {
      pairing.keepHigherCursors(cursor, stamp.time());
    }
    Changes changes = new Changes(sql, before, rules);
    changes.place(lines);
    return changes.decide(sent.duplicates(), seesAllRows);
  }

  private Changes.Totals allNew(SentRows sent, Lines lines) {
    Table.Tally start = before.tally();
    long added = lines.count() - sent.duplicates();
    return new Changes.Totals(
        new Counts(added, 0, 0, 0, 0, 0, sent.duplicates()),
        0,
        start.live(),
        new Table.Tally(
            start.live() + added,
            start.orphaned(),
            start.nextRowId() + lines.count(),
            start.lastPosition() + lines.count() * Positions.GAP));
  }
}
