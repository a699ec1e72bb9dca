package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.store.table.Column;
import java.util.List;
import java.util.Optional;

/** Holds back a plan that looks like an accident at the origin. */
public final class Guard {
  /** In a smaller table, losing half the rows is an everyday edit. */
  private static final int FEWEST_ROWS_JUDGED = 10;

  private final Queries changedRows;
  private final Plan plan;
  private final FilledCells stored;

  /** Counts the filled cells of a column among at most this many of the live rows. */
  public interface FilledCells {
    long count(Column column, long mostRows);
  }

  /** {@code changedRows} has the relations "earlier" and "written". */
  public Guard(Queries changedRows, Plan plan, FilledCells stored) {
    this.changedRows = changedRows;
    this.plan = plan;
    this.stored = stored;
  }

  /** Why the plan is held, in a sentence. */
  public Optional<String> objection() {
    return harm().map("The guard holds this sync, because it would %s."::formatted);
  }

  private Optional<String> harm() {
    long before = plan.liveBefore();
    long after = plan.after().tally().live();
    Counts counts = plan.counts();
    if (before > 0 && after == 0) {
      return Optional.of("leave none of the table's " + Words.count(before, "row"));
    }
    if (counts.deleted() > 0 && !plan.before().identity().equals(plan.after().identity())) {
      return Optional.of(
          "delete %s after a change of mode or key"
              .formatted(Words.count(counts.deleted(), "row")));
    }
    if (before < FEWEST_ROWS_JUDGED || !plan.replacesRows()) {
      return Optional.empty();
    }
    if (after * 2 < before) {
      return Optional.of(
          "leave only %s of %s".formatted(Words.number(after), Words.count(before, "row")));
    }
    if (counts.orphaned() * 2 > before) {
      return Optional.of(
          "orphan %s of %s".formatted(Words.number(counts.orphaned()), Words.count(before, "row")));
    }
    return wipedColumn();
  }

  private Optional<String> wipedColumn() {
    // Cells beyond the header are strays, and tidying them away is no accident.
    List<Column> named = plan.shape().shared().stream().filter(c -> !c.origin().isBlank()).toList();
    ChangedCellCounts will = new ChangedCellCounts(changedRows, "written", named);
    List<Column> withBlanks = named.stream().filter(will::hasBlanks).toList();
    ChangedCellCounts was = new ChangedCellCounts(changedRows, "earlier", withBlanks);
    for (Column sent : withBlanks) {
      long edited = was.updated(sent).filled() - will.updated(sent).filled();
      // Without a key an edit is one row out and one in, so count the blanks that replace values.
      long valuesLost = was.keyless(sent).filled() - will.keyless(sent).filled();
      long blanksGained = will.keyless(sent).blank() - was.keyless(sent).blank();
      long wiped = edited + Math.max(0, Math.min(valuesLost, blanksGained));
      Column column = plan.before().column(sent.number());
      // A few rows usually show that the column has plenty of other filled cells.
      if (wiped <= 0 || wiped * 2 <= stored.count(column, 8 * wiped)) {
        continue;
      }
      long filled = stored.count(column, Long.MAX_VALUE);
      if (wiped * 2 > filled) {
        return Optional.of(
            "turn %s of the %s in %s empty or into errors"
                .formatted(
                    Words.number(wiped),
                    Words.count(filled, "filled cell"),
                    Words.quote(column.name())));
      }
    }
    return Optional.empty();
  }

  /** The query that counts a column's filled cells among rows as they are stored. */
  public static String filledCellsQuery(Column column, String rows) {
    return "SELECT count_if(%s) FROM (SELECT %s AS cell FROM %s)"
        .formatted(isFilled("cell"), column.spelledSql(), rows);
  }

  public static String isFilled(String cell) {
    return "CASE WHEN contains(%1$s, '#') THEN NOT %2$s ELSE %1$s <> '' END"
        .formatted(cell, SpreadsheetErrors.test(cell));
  }
}
