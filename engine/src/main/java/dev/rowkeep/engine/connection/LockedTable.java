package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import java.util.Optional;
import java.util.function.Function;

/** Gives an action a table as it stands once no run can change it. */
public final class LockedTable {
  private LockedTable() {}

  /** For a table whose rows are in the store, named as {@link TableRef#find} takes it. */
  public static <T> T on(Store store, String table, Function<TableRef, T> action) {
    return foundBy(store, sql -> TableRef.find(sql, table), action);
  }

  public static <T> T foundBy(
      Store store, Function<Sql, TableRef> finder, Function<TableRef, T> action) {
    while (true) {
      long locked = store.read(finder).connection().id();
      // During the wait, the name may have passed to a new connection, with a lock of its own.
      Optional<T> result =
          store.exclusively(
              locked,
              () -> {
                TableRef found = store.read(finder);
                return found.connection().id() == locked
                    ? Optional.of(action.apply(found))
                    : Optional.empty();
              });
      if (result.isPresent()) {
        return result.get();
      }
    }
  }
}
