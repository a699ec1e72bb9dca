package dev.rowkeep.engine.manage.edit;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.read.cell.DateOrder;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.ShownCells;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.engine.sync.plan.TypedRows;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists a table's columns, and changes the parts of them that belong to the user. */
public final class Columns {
  private final Store store;
  private final Clock clock;
  private final InputRules inputs;

  /** A column as users see it. {@code origin} is its header, empty if it has none. */
  public record Listed(
      String origin, String name, String sql, ColumnType type, boolean missing, boolean visible) {}

  /**
   * What to change; null keeps what is there.
   *
   * @param after the column to follow, or "" to come first
   * @param dismiss whether to stop the warning that it no longer arrives
   */
  public record Edit(
      @Nullable String name,
      @Nullable ColumnType type,
      @Nullable DateOrder dateOrder,
      @Nullable DecimalMark decimalMark,
      @Nullable String after,
      @Nullable Boolean visible,
      boolean dismiss) {

    public static final Edit NONE = new Edit(null, null, null, null, null, null, false);

    public Edit withName(@Nullable String name) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withType(@Nullable ColumnType type) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withDateOrder(@Nullable DateOrder dateOrder) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withDecimalMark(@Nullable DecimalMark decimalMark) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withAfter(@Nullable String after) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withVisible(@Nullable Boolean visible) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    public Edit withDismiss(boolean dismiss) {
      return new Edit(name, type, dateOrder, decimalMark, after, visible, dismiss);
    }

    private boolean retypes() {
      return type != null || dateOrder != null || decimalMark != null;
    }
  }

  /** The column afterwards, the pages that this bears on, and what a new type made of its cells. */
  public record Edited(Listed column, List<Warning> warnings) {}

  public Columns(Store store, Clock clock, InputRules inputs) {
    this.inputs = inputs;
    this.store = store;
    this.clock = clock;
  }

  public List<Listed> list(String table) {
    return store.read(sql -> TableRef.findAnywhere(sql, table)).table().arranged().stream()
        .map(Columns::listed)
        .toList();
  }

  public Edited edit(String table, String column, Edit edit) {
    return LockedTable.foundBy(
        store, sql -> TableRef.findAnywhere(sql, table), target -> apply(target, column, edit));
  }

  /** What an edit would mean for published pages. */
  public List<Warning> foresee(Table table, Column column, Edit edit) {
    Column changed = change(table, column, Edit.NONE.withVisible(edit.visible()));
    Table after =
        table.withColumns(
            table.columns().stream().map(c -> c.equals(column) ? changed : c).toList());
    List<Column> rewritten = edit.retypes() ? List.of(column) : List.of();
    try (WorkArea work = store.openWorkArea()) {
      return store.read(sql -> work.ownViews().notices(sql, table, after, rewritten));
    }
  }

  private Edited apply(TableRef target, String name, Edit edit) {
    Table before = target.table();
    Column original = before.column(name);
    Column wanted = change(before, original, edit);
    Column changed = store.read(sql -> inputs.requireKept(sql, before, original, wanted));
    List<Column> columns =
        before.columns().stream().map(c -> c.equals(original) ? changed : c).toList();
    if (edit.after() != null) {
      columns =
          move(
              before.withColumns(columns),
              changed,
              edit.after().isEmpty() ? null : before.column(edit.after()));
    }
    requireAnyVisible(columns);
    if (!target.isInStore()) {
      Table later = before.withColumns(columns).withoutLastRead();
      store.change(sql -> TableRecords.save(sql, later));
      return new Edited(
          listed(later.column(original.number())),
          List.of(
              new Warning(
                  "at-next-sync", "The Iceberg table takes this change at its next sync.")));
    }
    List<Warning> warnings = new ArrayList<>(foresee(before, original, edit));
    try (WorkArea work = store.openWorkArea()) {
      RowWrites writes = RowWrites.NONE;
      if (edit.retypes()) {
        StoredRows stored = new StoredRows(work, before);
        work.sql()
            .run(
                "CREATE TEMP TABLE texts AS SELECT %s FROM %s"
                    .formatted(stored.asText(columns), stored.whole()));
        TypedRows typed = TypedRows.keepingTypes(work, "texts", columns);
        columns = typed.columns();
        typed.warnings().stream()
            .filter(w -> changed.name().equals(w.subject().column()))
            .forEach(w -> warnings.add(w.about(target.subject())));
        String rows =
            ShownCells.carriedOver(work.sql(), before, typed.from("texts"), stored.whole());
        writes = new RowWrites(null, rows, null, List.of(), null).replacing(before.tally().live());
      }

      Table after = TableWriter.commitColumns(work, before, columns, writes, clock.instant());
      return new Edited(listed(after.column(original.number())), warnings);
    }
  }

  public static void requireAnyVisible(List<Column> columns) {
    if (columns.stream().noneMatch(column -> column.look().visible())) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A table needs at least one visible column.",
          "Show another column first.");
    }
  }

  private static Column change(Table table, Column column, Edit edit) {
    String name = edit.name() == null ? column.name() : checkedName(table, column, edit.name());
    boolean visible = Objects.requireNonNullElse(edit.visible(), column.look().visible());
    Column changed = column.withLook(new Column.Look(name, column.look().place(), visible));
    if (edit.retypes()) {
      changed =
          changed.withFormat(
              column.format().chosen(edit.type(), edit.dateOrder(), edit.decimalMark()));
    }
    if (edit.dismiss() && column.absence() != null) {
      changed = changed.withAbsence(new Column.Absence(column.absence().since(), true));
    }
    return changed;
  }

  static String checkedName(Table table, @Nullable Column column, String typed) {
    String name = Names.trim(typed);
    boolean taken =
        table.columns().stream()
            .anyMatch(
                other ->
                    !other.equals(column) && Names.fold(other.name()).equals(Names.fold(name)));
    if (taken || name.isEmpty() || Names.fold(name).startsWith(Loading.PREFIX)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          taken
              ? "Another column is named %s.".formatted(Words.quote(name))
              : "A column's name cannot be empty or start with _rk_.",
          "Choose another name.");
    }
    return name;
  }

  private static List<Column> move(Table table, Column moved, @Nullable Column leader) {
    List<Integer> order = new ArrayList<>(table.arranged().stream().map(Column::number).toList());
    if (leader == null || leader.number() != moved.number()) {
      order.remove(Integer.valueOf(moved.number()));
      order.add(leader == null ? 0 : order.indexOf(leader.number()) + 1, moved.number());
    }
    return table.columns().stream()
        .map(
            c ->
                c.withLook(
                    new Column.Look(c.name(), order.indexOf(c.number()) + 1, c.look().visible())))
        .toList();
  }

  private static Listed listed(Column column) {
    return new Listed(
        column.origin(),
        column.name(),
        column.sql(),
        column.format().type(),
        column.isMissing(),
        column.look().visible());
  }
}
