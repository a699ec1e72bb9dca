package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a sync what it means for the templates of a table, of which syncs know nothing else. */
public interface RenderOutlook {
  /** How many renders are due again, and which templates cannot render. */
  record Due(long renders, List<Warning> warnings) {
    public static final Due NONE = new Due(0, List.of());
  }

  /**
   * What a plan that is not applied would do, as queries in its work area.
   *
   * @param rewritten the rows that would be updated or return, as the slots of {@code after}
   * @param touched the ids of those, and of the rows that would be orphaned or deleted
   */
  record Unapplied(Table before, Table after, @Nullable String rewritten, String touched) {}

  /** Called once a table matches its origin. */
  Due synced(Table table);

  /** For a table as it is, in a run that writes nothing. */
  Due standing(Table table);

  /** What {@link #synced} would say if the plan were applied. */
  Due after(WorkArea work, Unapplied plan);
}
