package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A DuckDB connection for comparing and converting rows, with a way to move rows to and from the
 * store. Its temporary tables go when it is closed.
 */
public interface WorkArea extends AutoCloseable {
  /** The DuckDB connection. */
  Sql sql();

  Dialect dialect();

  OwnViews ownViews();

  /** Runs a query in the store, and gives a relation with its rows for use in the work area. */
  String borrow(String storeQuery, List<Slot> slots);

  /** Runs a query in the work area, and gives a relation with its rows for use in the store. */
  String lend(String workQuery, List<Slot> slots);

  /** Makes a table in the store. Only within a commit. */
  void createTable(String storeTable, List<Slot> slots);

  /** Adds the rows of a query in the work area to a table in the store. Only within a commit. */
  void insert(String storeTable, String workQuery, List<Slot> slots);

  /**
   * Like {@link Store#read}, for a reader that may take long; what is borrowed inside comes from
   * the same snapshot. If a commit cannot go ahead beside it, it is broken off and run again, after
   * what it did in the work area is taken back. So it must send nothing on until it has returned.
   */
  <T> T snapshot(Function<Sql, T> reader);

  /** Runs the writes in one transaction of the store. */
  void commit(Consumer<Sql> writes);

  @Override
  void close();
}
