package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Map;

/** The views that Rowkeep defines over a table besides its default one. */
public interface OwnViews {
  /**
   * Brings their records in line with a table's columns, in the commit that changes those.
   *
   * @return each view's query, by its full name
   */
  Map<String, String> follow(WorkArea work, Sql sql, Table table);

  List<PageFilter> published(Sql sql, long tableId);

  /**
   * Names the published pages that a change of the table bears on. Ask before its commit.
   *
   * @param rewritten the columns whose cells a person's act changes; a sync passes none
   */
  List<Warning> notices(Sql sql, Table before, Table after, List<Column> rewritten);

  /** How a published view chooses rows. Conditions are the store's, over a row called "stored". */
  interface PageFilter {
    /** For people, such as "the published page /p/prices". */
    String name();

    /** The numbers of the columns that its rules test. */
    List<Integer> columns();

    String shows(WorkArea work, Table table);

    /** That it shows a row, and that its rules on this column let the row in. */
    String admittedBy(WorkArea work, Table table, int column);
  }
}
