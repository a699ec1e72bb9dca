package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Holds back a plan that looks like an accident at the origin. */
public final class Guard {
  /** In a smaller table, losing half the rows is an everyday edit. */
  private static final int FEWEST_ROWS_JUDGED = 10;

  private static final int FEWEST_CELLS_JUDGED = 10;

  private final Queries changedRows;
  private final Plan plan;
  private final Stored stored;

  /** What the guard asks of the table's live rows. */
  public interface Stored {
    /** The filled cells of a column among at most this many of them. */
    long countFilled(Column column, long mostRows);

    long lastPosition();
  }

  /** {@code changedRows} has the relations "earlier" and "written". */
  public Guard(Queries changedRows, Plan plan, Stored stored) {
    this.changedRows = changedRows;
    this.plan = plan;
    this.stored = stored;
  }

  /** Every reason to hold the plan of a table that exists. */
  public List<Objection> objections() {
    Rules rules = plan.shape().rules();
    List<Objection> found = new ArrayList<>();
    for (Withheld.Heir heir : plan.shape().read().withheld().heirs()) {
      found.add(
          new Objection(
              renameOfPrivate(heir.name()),
              "the %s column %s is gone and may have been renamed to %s"
                  .formatted(
                      rules.stream().privacy().of(heir.former()).done(),
                      Words.quote(heir.former()),
                      Words.quote(heir.name()))));
    }
    if (!rules.stream().guard()) {
      return found;
    }
    found.addAll(new ReadNotices(plan).objections());
    if (rules.mode() == Mode.INCREMENTAL
        && rules.drift() != ColumnDrift.NONE
        && plan.replacesRows()) {
      found.add(
          new Objection(
              "columns",
              "the source's columns have changed, and %s of the table would be replaced by what the source has now"
                  .formatted(Words.count(plan.counts().outgoing(), "row"))));
    } else if (rules.isGuarded()) {
      cutFile().ifPresent(found::add);
      otherColumns().ifPresent(found::add);
      harm().map(Objection::loss).ifPresent(found::add);
    } else if (!rules.pairsRows()) {
      // A folder's cut file would be appended, and then the whole one as well.
      cutFile().ifPresent(found::add);
    }
    return found;
  }

  private Optional<Objection> cutFile() {
    return plan.shape().read().openEnds().stream()
        .flatMap(end -> new CutFile(changedRows, plan, stored, end).objection().stream())
        .findFirst();
  }

  /** The kind of the objection that a new column may be a private one. */
  public static String renameOfPrivate(String column) {
    return "private " + Names.fold(column);
  }

  private Optional<Objection> otherColumns() {
    Shape shape = plan.shape();
    Predicate<String> isTheOrigins =
        name -> shape.read().files().isEmpty() || !name.equals(FileChoice.COLUMN);
    List<Column> had =
        plan.before().columns().stream()
            .filter(c -> !c.isMissing() && isTheOrigins.test(c.origin()))
            .toList();
    List<Column> named = had.stream().filter(c -> !c.origin().isBlank()).toList();
    List<String> sent =
        shape.read().fields().stream().map(Field::name).filter(isTheOrigins).toList();
    // Without a header, a notice in place of the data shows only by being one column wide.
    boolean shares =
        named.isEmpty()
            ? had.size() < 2 || sent.size() > 1
            : named.stream().anyMatch(shape::arrives);
    return shares || plan.liveBefore() == 0 || sent.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Objection.exactly(
                "the read shares no column with the table: it has "
                    + Words.shorten(Words.quoteAll(sent), 200)));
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
    if (counts.deleted() * 2 > before && !plan.shape().key().isEmpty()) {
      return Optional.of(
          "delete %s of %s".formatted(Words.number(counts.deleted()), Words.count(before, "row")));
    }
    return counts.outgoing() < FEWEST_CELLS_JUDGED ? Optional.empty() : wipedColumn();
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
      if (wiped < FEWEST_CELLS_JUDGED || wiped * 2 <= stored.countFilled(column, 8 * wiped)) {
        continue;
      }
      long filled = stored.countFilled(column, Long.MAX_VALUE);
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
