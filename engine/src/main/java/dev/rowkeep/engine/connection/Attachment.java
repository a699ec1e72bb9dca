package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Something that hangs on a connection or its tables, and must go when the connection does. */
public interface Attachment {
  /** What would be deleted, as phrases such as "2 published pages"; none if there is nothing. */
  default List<String> describe(Sql sql, Connection connection, Collection<Table> tables) {
    return List.of();
  }

  /** Called before the removal waits for the connection, to stop what is running on it. */
  default void stop(Connection connection) {}

  /** Deletes it, in the removal's transaction and before the tables go. */
  void remove(Sql sql, Connection connection, Collection<Table> tables);

  /** Deletes what hangs on rows, in the transaction that purges them; {@code ids} is a query. */
  default void purge(Sql sql, Table table, String ids) {}

  /**
   * Deletes what was made from a column, in the transaction that erases it.
   *
   * @param numbers all that the column has had
   * @param cells a relation of each _rk_id with each "cell" that it has had there, as a JSON string
   */
  default void eraseColumn(Sql sql, Table table, Set<Integer> numbers, String cells) {}

  /** Blanks the messages that may quote the table's cells, in the transaction of either. */
  default void forgetQuotes(Sql sql, Connection connection, Table table) {}

  /** Called once either has committed, to delete files. */
  default void erased(Connection connection, Table table) {}

  /** Points what uses one column at another, in the transaction that makes the two one. */
  default void mergeColumn(Sql sql, Table table, int gone, int survivor) {}

  /** Called once the removal has committed, to delete files, which no rollback would bring back. */
  default void removed(Connection connection) {}
}
