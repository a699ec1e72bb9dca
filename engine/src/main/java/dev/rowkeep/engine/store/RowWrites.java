package dev.rowkeep.engine.store;

import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The writes that a plan asks for, as queries in its work area. Each is null when it has no rows.
 *
 * @param inserted whole rows, as {@link Table#slots()}, that are not stored yet
 * @param replaced whole rows that are
 * @param deleted the ids of rows to delete
 * @param marks changes to loading columns alone
 * @param beforeImages the rows' earlier states, as {@link #BEFORE_IMAGE}
 * @param moves the id and earlier position of each row that only moves
 * @param replacedRows about how many rows {@code replaced} has
 */
public record RowWrites(
    @Nullable String inserted,
    @Nullable String replaced,
    @Nullable String deleted,
    List<Mark> marks,
    @Nullable String beforeImages,
    @Nullable String moves,
    long replacedRows) {

  public static final RowWrites NONE = new RowWrites(null, null, null, List.of(), null);

  public static final List<Slot> BEFORE_IMAGE =
      List.of(
          new Slot("table_id", "BIGINT"),
          new Slot("version", "BIGINT"),
          new Slot("change", "VARCHAR"),
          Loading.ID,
          Loading.POSITION,
          Loading.ORPHANED,
          Loading.OCCURRENCE,
          Loading.ADDED_AT,
          Loading.ADDED_RUN,
          Loading.CHANGED_AT,
          Loading.CHANGED_RUN,
          new Slot("cells", "VARCHAR"));

  /** For writes that move no row and replace few. */
  public RowWrites(
      @Nullable String inserted,
      @Nullable String replaced,
      @Nullable String deleted,
      List<Mark> marks,
      @Nullable String beforeImages) {
    this(inserted, replaced, deleted, marks, beforeImages, null, 0);
  }

  public RowWrites replacing(long rows) {
    return new RowWrites(inserted, replaced, deleted, marks, beforeImages, moves, rows);
  }

  /** A query that gives a row's id and then new values for these columns. */
  public record Mark(String query, List<Slot> columns) {}
}
