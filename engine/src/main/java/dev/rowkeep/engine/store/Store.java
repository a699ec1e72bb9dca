package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The one database that holds the tables, their views and Rowkeep's own records. */
public interface Store extends AutoCloseable {
  /** Runs queries against one snapshot, which never shows part of a commit. */
  <T> T read(Function<Sql, T> reader);

  /** Changes Rowkeep's own records in one short transaction. Such changes take turns. */
  <T> T write(Function<Sql, T> writer);

  default void change(Consumer<Sql> writer) {
    write(
        sql -> {
          writer.accept(sql);
          return true;
        });
  }

  WorkArea openWorkArea();

  /** Runs an action that may change a connection's tables, once no other such action is running. */
  <T> T exclusively(long connectionId, Supplier<T> action);

  /** The action, for another thread to run as part of what this one does {@link #exclusively}. */
  default <T> Supplier<T> underThisTurn(Supplier<T> action) {
    return action;
  }

  /** Runs a user's single query, refusing anything that would write. */
  void query(String query, Function<List<Field>, RowWriter> output);

  Workers workers();

  /** A cheap value that differs from every earlier one if anything was committed in between. */
  Object changeMark();

  Dialect dialect();

  /** Frees what this process has cached of the tables. False if the store is in use just now. */
  default boolean dropCaches() {
    return true;
  }

  @Override
  void close();
}
