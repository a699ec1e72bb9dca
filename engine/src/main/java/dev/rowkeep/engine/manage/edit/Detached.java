package dev.rowkeep.engine.manage.edit;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.read.Formats;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.UnpackedArchives;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.schedule.Schedules;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.plan.HandEdit;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Makes a table the user's own, and edits such tables. On a connected table every edit is refused.
 */
public final class Detached {

  private static final String NO_ROWS = "FALSE";

  private final Store store;
  private final Spool spool;
  private final Settings settings;
  private final Clock clock;
  private final Schedules schedules;
  private final ChangeLogs changeLogs;

  private interface Edit {
    HandEdit.Result make(WorkArea work, Table table, HandEdit edit);
  }

  public Detached(Store store, Spool spool, Settings settings, Clock clock, ChangeLogs changeLogs) {
    this.changeLogs = changeLogs;
    this.schedules = new Schedules(store, settings, clock);
    this.store = store;
    this.spool = spool;
    this.settings = settings;
    this.clock = clock;
  }

  /** One way: orphans become ordinary rows, and the stream is never read again. */
  public HandEdit.Result detach(String table) {
    Connection before = store.read(sql -> TableRef.find(sql, table)).connection();
    HandEdit.Result result = makeOwn(table);
    changeLogs.edited(before, System.getenv());
    return result;
  }

  private HandEdit.Result makeOwn(String table) {
    return locked(
        table,
        (work, found) -> {
          if (found.stream().isDetached()) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "%s is detached already.".formatted(Words.quote(table)),
                "Nothing more is needed.");
          }
          requirePagesCanJudge(work, found.table());
          HandEdit edit = new HandEdit(work, found.table(), clock.instant());
          String orphans =
              "SELECT _rk_id%s FROM %s ORDER BY %s"
                  .formatted(
                      cells(found.table(), Column::textName),
                      edit.rowsAsText("_rk_orphaned"),
                      Loading.ORDER);
          return edit.apply(orphans, List.of(), "_rk_orphaned", sql -> cutOff(sql, found));
        });
  }

  /** A detached table misses no column, so a page would take its empty cells at their word. */
  private void requirePagesCanJudge(WorkArea work, Table table) {
    for (OwnViews.PageFilter page : store.read(sql -> work.ownViews().published(sql, table.id()))) {
      if (page.columns().stream().map(table::column).anyMatch(Column::isMissing)) {
        throw new RowkeepException(
                ErrorCode.DEPENDENT_VIEW,
                "Detaching could add rows to %s, which chooses them by a column that the source no longer sends."
                    .formatted(page.name()),
                "Change that page's rules, or unpublish it, first.")
            .with(Remedy.to(Remedy.Action.SHOW_VIEWS));
      }
    }
  }

  /** Cells are by column name, as text; empty text empties a cell. */
  public HandEdit.Result addRow(String table, Map<String, String> cells) {
    return edit(
        table,
        (work, before, edit) ->
            edit.applyTyped(
                "SELECT CAST(NULL AS BIGINT)" + given(work, before, cells, column -> "NULL"),
                NO_ROWS));
  }

  public HandEdit.Result updateRow(String table, long id, Map<String, String> cells) {
    return edit(
        table,
        (work, before, edit) -> {
          String row = requireRows(work, edit, List.of(id));
          return edit.applyTyped(
              "SELECT _rk_id%s, %s"
                  .formatted(given(work, before, cells, Column::textName), edit.rowsAsText(row)),
              row);
        });
  }

  public HandEdit.Result deleteRows(String table, List<Long> ids) {
    return edit(
        table,
        (work, before, edit) ->
            edit.apply(noRows(before, 0), List.of(), requireRows(work, edit, ids), sql -> {}));
  }

  /** The column takes its type from its first values, unless one is set as on any table. */
  public HandEdit.Result addColumn(String table, String name) {
    return edit(
        table,
        (work, before, edit) -> {
          requireRoom(before, 1);
          return edit.apply(
              noRows(before, 1),
              List.of(Columns.checkedName(before, null, name)),
              NO_ROWS,
              sql -> {});
        });
  }

  /** Its cells are emptied first, so that the history keeps them. */
  public HandEdit.Result deleteColumn(String table, String name) {
    return edit(
        table,
        (work, before, edit) -> {
          Column gone = before.column(name);
          if (before.visible().equals(List.of(gone))) {
            throw new RowkeepException(
                ErrorCode.INVALID_ARGUMENT,
                "A table needs at least one visible column.",
                "Add or show another column first.");
          }
          String filled =
              "%s IS NOT NULL OR _rk_spelling IS NOT NULL".formatted(Sql.name(gone.sql()));
          String rows =
              "SELECT _rk_id%s FROM %s"
                  .formatted(
                      cells(before, column -> column.equals(gone) ? "NULL" : column.textName()),
                      edit.rowsAsText(filled));
          return edit.apply(
              rows, List.of(), filled, sql -> drop(work, sql, before.id(), gone.number()));
        });
  }

  /** Appends a file's rows (a workbook's first sheet). Unknown headers become new columns. */
  public HandEdit.Result importRows(
      String table, String fileName, InputStream content, Map<String, String> fileSettings) {
    SourceConfig config = new SourceConfig(fileName, fileSettings);
    try (Spool.Scratch scratch = spool.scratch()) {
      SpooledFile file = new SpooledFile(scratch.get(), fileName, null, false);
      Files.copy(Limits.of(settings).bound(content), file.path());
      UnpackedArchives archives = new UnpackedArchives();
      ReadContext reading = new ReadContext(config, Limits.of(settings), scratch, Progress.NONE);
      try (Intake intake =
          new Intake(
              Formats.streamsIn(file, reading, archives).get(0).name(),
              config,
              settings,
              scratch,
              Progress.NONE)) {
        intake.lookFirstIn(archives);
        intake.file(file);
        return edit(table, (work, before, edit) -> append(work, before, edit, intake));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private HandEdit.Result append(WorkArea work, Table table, HandEdit edit, Intake intake) {
    intake.expect(table.columns().stream().map(Column::name).toList());
    List<Field> fields = intake.stage(work.sql(), "imported").fields();
    Map<Column, String> matched = new HashMap<>();
    List<String> newColumns = new ArrayList<>();
    StringBuilder newCells = new StringBuilder();
    for (int i = 0; i < fields.size(); i++) {
      String header = fields.get(i).name();
      Optional<Column> column =
          header.isBlank() ? Optional.empty() : ColumnLookup.byUsersName(table.columns(), header);
      if (column.isEmpty() || matched.putIfAbsent(column.get(), "c" + i) != null) {
        newColumns.add(header);
        newCells.append(", c").append(i);
      }
    }
    requireRoom(table, newColumns.size());
    String rows =
        "SELECT CAST(NULL AS BIGINT)%s%s FROM imported"
            .formatted(cells(table, column -> matched.getOrDefault(column, "NULL")), newCells);
    return edit.apply(rows, newColumns, NO_ROWS, sql -> {});
  }

  private HandEdit.Result edit(String table, Edit edit) {
    return locked(
        table,
        (work, found) -> {
          if (!found.stream().isDetached()) {
            throw new RowkeepException(
                    ErrorCode.TABLE_CONNECTED,
                    "The rows and columns of %s belong to its origin."
                        .formatted(Words.quote(table)),
                    "Change them there, or make the table your own with Import and detach.")
                .with(Remedy.to(Action.DETACH))
                .about(found.subject());
          }
          return edit.make(work, found.table(), new HandEdit(work, found.table(), clock.instant()))
              .about(found.subject());
        });
  }

  private HandEdit.Result locked(
      String table, BiFunction<WorkArea, TableRef, HandEdit.Result> action) {
    return LockedTable.on(
        store,
        table,
        found -> {
          try (WorkArea work = store.openWorkArea()) {
            return action.apply(work, found);
          }
        });
  }

  /** The source's secrets and schedule go with the last stream that could use them. */
  private void cutOff(Sql sql, TableRef found) {
    Connection connection = ConnectionRecords.get(sql, found.connection().name());
    ConnectionRecords.updateStream(sql, found.stream().detached());
    Set<Long> withTables = TableRecords.ofConnection(sql, connection.id()).keySet();
    if (ConnectionRecords.streams(sql, connection.id()).stream()
        .noneMatch(
            stream -> stream.on() || (withTables.contains(stream.id()) && !stream.isDetached()))) {
      SealedSource shown = SealedSource.of(connection.source().address(), Map.of(), null);
      Connection ended = connection.withSource(Connection.DETACHED, shown).withSchedule("manual");
      ConnectionRecords.save(sql, ended);
      schedules.set(sql, ended);
    }
  }

  private void drop(WorkArea work, Sql sql, long tableId, int column) {
    Table emptied = TableRecords.find(sql, tableId).orElseThrow();
    Table after =
        emptied.withColumns(
            emptied.columns().stream().filter(kept -> kept.number() != column).toList());
    new TableWriter(work, sql)
        .write(emptied, after.nextVersion(), RowWrites.NONE, new Stamp(clock.instant(), null));
  }

  /** The rest of a query that gives the cells: the user's texts are bound, never pasted in. */
  private static String given(
      WorkArea work, Table table, Map<String, String> cells, Function<Column, String> otherwise) {
    List<Column> columns = cells.keySet().stream().map(table::column).toList();
    String values =
        IntStream.range(0, columns.size())
            .mapToObj(", nullif(CAST(? AS VARCHAR), '') AS v%d"::formatted)
            .collect(joining());
    Object[] texts =
        cells.entrySet().stream()
            .map(cell -> TypedCells.spell(work.sql(), table.column(cell.getKey()), cell.getValue()))
            .toArray();
    work.sql().run("CREATE TEMP TABLE typed_in AS SELECT 1" + values, texts);
    return cells(
            table,
            column ->
                columns.contains(column) ? "v" + columns.indexOf(column) : otherwise.apply(column))
        + " FROM typed_in";
  }

  private static String cells(Table table, Function<Column, String> cell) {
    return table.columns().stream()
        .map(cell)
        .map(", CAST(%s AS VARCHAR)"::formatted)
        .collect(joining());
  }

  private static String noRows(Table table, int newColumns) {
    return "SELECT CAST(NULL AS BIGINT)%s LIMIT 0"
        .formatted(", CAST(NULL AS VARCHAR)".repeat(table.columns().size() + newColumns));
  }

  /** A condition for the store that picks these rows, all of which must exist. */
  private static String requireRows(WorkArea work, HandEdit edit, List<Long> ids) {
    String condition =
        ids.stream()
            .map(String::valueOf)
            .collect(joining(", ", "_rk_id IN (0" + (ids.isEmpty() ? "" : ", "), ")"));
    Set<Long> absent = new TreeSet<>(ids);
    work.sql()
        .each(
            "SELECT _rk_id FROM " + edit.rowsAsText(condition),
            row -> absent.remove(row.getLong(1)));
    if (!absent.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.NOT_FOUND,
          "There is no row with the id %d.".formatted(absent.iterator().next()),
          "Look up the row's id again: it may have been deleted.");
    }
    return condition;
  }

  private void requireRoom(Table table, int newColumns) {
    Limits.of(settings).checkColumns(table.columns().size() + newColumns);
  }
}
