package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads {@link RowRender}s, for a page of a grid or for a whole table. */
final class RowListing {
  private static final List<Slot> STATE =
      List.of(
          new Slot("_rk_state", "VARCHAR"),
          new Slot("_rk_reason", "VARCHAR"),
          new Slot("_rk_render", "BIGINT"),
          new Slot("_rk_extension", "VARCHAR"),
          new Slot("_rk_owners", "INTEGER"));

  private final BoundTemplate bound;
  private final FileStorage storage;
  private final List<Column> key;
  private final LongFunction<@Nullable String> addresses;

  RowListing(BoundTemplate bound, FileStorage storage) {
    this.bound = bound;
    this.storage = storage;
    this.addresses = AddressKey.paths(bound.template());
    this.key = bound.table().identity().key().stream().map(bound.table()::column).toList();
  }

  /** The rows that meet a condition over "stored" and "seen", in order. Call it in a snapshot. */
  void each(WorkArea work, String condition, Consumer<RowRender> visitor) {
    work.sql().each(query(work, condition, "TRUE"), row -> visitor.accept(map(row)));
  }

  Optional<RowRender> withKey(WorkArea work, String wanted) {
    return work.sql()
        .first(query(work, "TRUE", keySql() + " = " + Sql.text(wanted.strip())), this::map);
  }

  private String query(WorkArea work, String inStore, String inWorkArea) {
    List<Slot> slots =
        new ArrayList<>(List.of(Loading.ID, Loading.POSITION, Loading.ORPHANED, Loading.SPELLING));
    key.forEach(column -> slots.add(column.slot()));
    String fetched =
        slots.stream().map(slot -> "stored." + Sql.name(slot.name())).collect(joining(", "));
    slots.addAll(STATE);
    String rows =
        work.borrow(
            """
            SELECT %s, %s, seen.reason, made.id, made.extension, made.owners
            FROM %s stored %s WHERE %s"""
                .formatted(
                    fetched,
                    bound.state(),
                    bound.table().raw(),
                    bound.join() + bound.joinRender("made", "made_id", "state = 'done'"),
                    inStore),
            slots);
    return "SELECT %s, _rk_id, %s FROM %s WHERE %s ORDER BY %s"
        .formatted(Slot.names(STATE), keySql(), rows, inWorkArea, Loading.ORDER);
  }

  private String keySql() {
    String cells = key.stream().map(column -> ", " + column.spelledSql()).collect(joining());
    return "coalesce(nullif(trim(concat_ws(', ', NULL%s)), ''), CAST(_rk_id AS VARCHAR))"
        .formatted(cells);
  }

  private RowRender map(ResultSet row) throws SQLException {
    RowState state = RowState.of(row.getString(1));
    Long render = row.getLong(3) == 0 ? null : row.getLong(3);
    String extension = render == null ? "" : row.getString(4);
    return new RowRender(
        row.getLong(6),
        row.getString(7),
        state,
        state == RowState.INVALID || state == RowState.FAILED ? row.getString(2) : "",
        render,
        extension,
        render == null
            ? null
            : storage.locate(Outputs.name(bound.template().id(), render, row.getInt(5), extension)),
        state.isChosen() ? addresses.apply(row.getLong(6)) : null);
  }
}
