package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Table;
import java.util.Map;

/** The views that Rowkeep defines over a table besides its default one. */
public interface OwnViews {
  /**
   * Brings their records in line with a table's columns, in the commit that changes those.
   *
   * @return each view's query, by its full name
   */
  Map<String, String> follow(WorkArea work, Sql sql, Table table);
}
