package dev.rowkeep.engine.query.export;

import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.store.table.Table;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to write out of a table.
 *
 * @param query is given the table as it stood, whose columns it may name
 * @param asOf the run after which the table is wanted, or null for now
 */
public record Export(
    String table, Function<Table, RowsQuery> query, Set<Flag> flags, @Nullable Long asOf) {

  /** Extras. */
  public enum Flag {
    /** Every cell as the origin spelled it, and "" for NULL. */
    AS_TEXT,
    /**
     * Every cell as the grid shows it. Excel gets values with formats, and CSV a byte-order mark.
     */
    AS_SHOWN,
    /** Add each row's id and whether it is orphaned. */
    META
  }

  /** All of a table's rows in one state, as they are now. */
  public static Export of(String table, RowsQuery.State state, Flag... flags) {
    return new Export(table, found -> RowsQuery.EVERY_ROW.in(state), Set.of(flags), null);
  }

  public Export after(@Nullable Long run) {
    return new Export(table, query, flags, run);
  }
}
