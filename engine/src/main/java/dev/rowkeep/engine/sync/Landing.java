package dev.rowkeep.engine.sync;

import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.CellChange;
import dev.rowkeep.engine.sync.plan.Plan;
import dev.rowkeep.engine.sync.plan.RenderOutlook;
import dev.rowkeep.engine.sync.plan.Rules;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where one stream's rows are compared and kept, for the length of one run. */
public interface Landing {
  /**
   * How the table truly stands, which may be ahead of what the store has recorded.
   *
   * @param committed the result that this very run committed before it was cut off, if it did
   */
  record Standing(Table table, @Nullable StreamResult committed) {}

  default Standing resume(Table recorded) {
    return new Standing(recorded, null);
  }

  /** {@code mayRepeat} says that there is an earlier read which this one could equal. */
  Read read(Table table, Extent extent, @Nullable String state, boolean mayRepeat);

  /** Whether a read may have only what changed. */
  default boolean takesChanges() {
    return false;
  }

  /**
   * May do a new table's whole read now, for {@link #read} to give.
   *
   * @return whether it is done and small
   */
  default boolean readAhead(Extent extent) {
    return false;
  }

  /**
   * May read a table's changes now, for {@link #read} to give. Their commit waits for {@code
   * earlier}.
   *
   * @return whether they are read and few, and can be compared while other tables are written
   */
  default boolean readChangesAhead(String state, CompletableFuture<?> earlier) {
    return false;
  }

  /** Saves a table of which nothing but the checkpoint has changed. */
  void saveCheckpoint(Table after);

  /** Does any upkeep that is due after a sync. What goes wrong with it is only a warning. */
  default List<Warning> tidy(Table table) {
    return List.of();
  }

  /** One finished read. */
  interface Read extends AutoCloseable {
    ReadResult result();

    String fingerprint();

    /** Present if it is of files that have been looked at. */
    default Optional<ListedRead> listing() {
      return Optional.empty();
    }

    /**
     * {@code last} is the table's last read, if it was made with the same settings. A read of
     * changes that does not account for all rows has no plan, and the settler is not called.
     */
    void plan(Rules rules, Checkpoint.@Nullable LastRead last, Settler settler);

    @Override
    void close();
  }

  /** Acts on a plan while its rows are at hand, and gives the read that the table then holds. */
  interface Settler {
    Optional<Checkpoint.LastRead> settle(Proposal proposal);
  }

  /** A plan, and what can be done with it. */
  interface Proposal {
    Plan.Summary summary();

    /** Why it must wait for a person, if it must. */
    Optional<Warning> hold();

    /** Keeps what there is to see of a held or previewed plan; gives its first changed cells. */
    List<CellChange> setAside();

    RenderOutlook.Due outlook();

    /** Writes the rows, the table's record and the result, all or none. */
    void commit(Table after, StreamResult result);
  }
}
