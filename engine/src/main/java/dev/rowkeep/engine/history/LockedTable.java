package dev.rowkeep.engine.history;

import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.Store;
import java.util.function.Function;

/** Gives an action a table as it stands once no run can change it. */
final class LockedTable {
  private LockedTable() {}

  static <T> T on(Store store, String table, Function<TableRef, T> action) {
    long connection = store.read(sql -> TableRef.find(sql, table)).connection().id();
    return store.exclusively(
        connection, () -> action.apply(store.read(sql -> TableRef.find(sql, table))));
  }
}
