package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.read.Withheld;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a read would do to its table. A dry run, a held sync and a real sync share it. Its rows are
 * in the work area that made it, so it lasts as long as that does.
 *
 * @param after the table as it would be, but for its version and checkpoint
 * @param liveBefore the live rows that were found in the store
 * @param standing warnings that hold for as long as the origin sends the same
 * @param notices those that planning adds to the read's own
 */
public record Plan(
    Table before,
    Table after,
    Shape shape,
    Counts counts,
    long liveBefore,
    RowWrites writes,
    List<Warning> warnings,
    List<Warning> standing,
    List<Notice> notices) {

  /** What a plan comes to, without its rows. {@code dialect} says how the input was read. */
  public record Summary(
      Table after,
      Counts counts,
      boolean changesTable,
      boolean needsWriting,
      List<Warning> warnings,
      List<Warning> standing,
      String dialect,
      Checkpoint.Accepted accepted,
      Withheld withheld) {
    public Summary withStanding(List<Warning> more) {
      List<Warning> all = Stream.concat(more.stream(), standing.stream()).toList();
      return new Summary(
          after, counts, changesTable, needsWriting, warnings, all, dialect, accepted, withheld);
    }
  }

  public Summary summary(String dialect) {
    return new Summary(
        after,
        counts,
        changesTable(),
        needsWriting(),
        warnings,
        standing,
        dialect,
        new ReadNotices(this).after(),
        shape.read().withheld());
  }

  public Plan withWarnings(List<Warning> more) {
    return new Plan(
        before,
        after,
        shape,
        counts,
        liveBefore,
        writes,
        Stream.concat(warnings.stream(), more.stream()).toList(),
        standing,
        notices);
  }

  /** Whether a user would see a difference. */
  public boolean changesTable() {
    return !before.exists() || counts.changesRows() || !outline(before).equals(outline(after));
  }

  /** Whether anything besides the checkpoint has to be written. */
  boolean needsWriting() {
    return !before.exists() || !writes.equals(RowWrites.NONE) || !before.equals(after);
  }

  /** Whether stored rows are replaced, so that the work area has "earlier" and "written". */
  public boolean replacesRows() {
    return counts.outgoing() > 0;
  }

  public RenderOutlook.Unapplied unapplied() {
    String touched = replacesRows() ? "SELECT _rk_id FROM earlier" : "SELECT 0 AS _rk_id";
    String rewritten =
        writes.replaced() == null || !replacesRows()
            ? null
            : "FROM (%s) WHERE _rk_id IN (%s)".formatted(writes.replaced(), touched);
    return new RenderOutlook.Unapplied(before, after, rewritten, touched);
  }

  private static List<String> outline(Table table) {
    return table.columns().stream().map(c -> c.format().type() + " " + c.isMissing()).toList();
  }
}
