package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The one database that holds the tables, their views and Rowkeep's own records.
 *
 * <p>A thread takes its locks in this order, and may skip any:
 *
 * <ol>
 *   <li>a connection's turn, by {@link #exclusively};
 *   <li>the one turn to change records, by {@link #write};
 *   <li>what a transaction needs: PostgreSQL's locks on tables, or in the embedded store the moment
 *       alone of a bulk commit.
 * </ol>
 *
 * <p>A snapshot comes last too, so nothing is written and no turn is taken inside one; that is
 * refused. No commit waits for a reader that may be slow: see {@link WorkArea#snapshot}.
 */
public interface Store extends AutoCloseable {
  /**
   * Runs brief queries against one snapshot, which never shows part of a commit. A commit may wait
   * for them, so what grows with a table belongs in {@link WorkArea#snapshot}.
   */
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

  /** Whether foreign keys or triggers can make a write to one table change another. */
  default boolean mayTieTables() {
    return true;
  }

  /**
   * Runs a user's single query, refusing anything that would write. Like a {@link
   * WorkArea#snapshot} it may start again, and then asks for a new writer.
   */
  void query(String query, Function<List<Field>, RowWriter> output);

  /**
   * Runs a deletion, and then clears what it deleted out of the store's files. The caller has no
   * work area open.
   *
   * @param tables all that it deletes from
   */
  void erase(List<String> tables, Runnable deletion);

  /** For a failure of the second half of {@link #erase}. */
  static RowkeepException notScrubbed(RuntimeException cause) {
    return new RowkeepException(
        ErrorCode.STORE,
        "The data is gone from the table and its history, but not yet from the bytes of the store's files. "
            + Problems.of(cause).message(),
        "Purge the table once that is mended; a purge clears the files even if it finds no row.",
        cause);
  }

  Workers workers();

  /** A cheap value that differs from every earlier one if anything was committed in between. */
  Object changeMark();

  /** The same, but unmoved by a commit that is still under way, which a reader may yet ignore. */
  default Object endedChangesMark() {
    return changeMark();
  }

  /** Tells this store from a copy of it. */
  String identity();

  Dialect dialect();

  /** Frees what this process has cached of the tables. False if the store is in use just now. */
  default boolean dropCaches() {
    return true;
  }

  @Override
  void close();
}
