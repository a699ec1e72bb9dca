package dev.rowkeep.engine.manage.edit;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.CellHashes;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.Privacy;
import dev.rowkeep.engine.connection.PrivacyRules;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.history.Erasures;
import dev.rowkeep.engine.manage.connect.PrivacyChanges;
import dev.rowkeep.engine.store.OwnViews;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Excludes, hashes or includes a column of a table that exists, and brings its past in line. */
public final class ColumnTreatments {

  private final Store store;
  private final Sources sources;
  private final Erasures erasures;
  private final Clock clock;

  public ColumnTreatments(Store store, Sources sources, Erasures erasures, Clock clock) {
    this.store = store;
    this.sources = sources;
    this.erasures = erasures;
    this.clock = clock;
  }

  /**
   * @param column as the source names it
   * @param erased the table's columns whose cells go, or give way to their hashes
   * @param warnings the published pages that this bears on, and what still holds the cells
   */
  public record Treated(
      String column, Treatment treatment, List<String> erased, List<Warning> warnings) {

    public String sentence() {
      return treatment == Treatment.INCLUDE && erased.isEmpty()
          ? "%s comes back at the next sync.".formatted(Words.quote(column))
          : "%s is %s%s."
              .formatted(
                  Words.quote(column),
                  treatment.done(),
                  erased.isEmpty() ? "" : ", in the table and its history");
    }
  }

  /**
   * The stream as it is to be, and the stored columns that this changes, by what becomes of them.
   */
  private record Choice(
      TableRef target,
      String name,
      Treatment treatment,
      StreamChoice stream,
      List<Column> changed) {

    List<Column> becoming(Treatment wanted) {
      return changed.stream().filter(column -> stream.privacy().of(column) == wanted).toList();
    }
  }

  /** What {@link #apply} would do. */
  public Treated preview(String table, String column, Treatment treatment) {
    return foresee(choose(store.read(sql -> TableRef.findAnywhere(sql, table)), column, treatment));
  }

  /** The choice is saved with the last commit, so one that is cut off can be made again. */
  public Treated apply(String table, String column, Treatment treatment) {
    return LockedTable.foundBy(
        store,
        sql -> TableRef.findAnywhere(sql, table),
        target -> {
          Choice choice = choose(target, column, treatment);
          Treated treated = foresee(choice);
          carryOut(choice);
          return treated;
        });
  }

  private Choice choose(TableRef target, String typed, Treatment treatment) {
    StreamChoice was = target.stream();
    List<Column> columns = target.table().columns();
    was.requireConnected();
    String name =
        was.privacy().names().stream()
            .filter(chosen -> Names.fold(chosen).equals(Names.fold(typed)))
            .findAny()
            .or(() -> ColumnLookup.byUsersName(columns, typed).map(Privacy::nameOf))
            .orElse(typed);
    StreamChoice stream = was.with(treatment, name);
    PrivacyRules.requireEngine(target.connection(), stream.choices().settings());
    PrivacyRules.requireUsable(stream);
    if (treatment == Treatment.INCLUDE && stream.privacy().equals(was.privacy())) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s itself is neither excluded nor hashed.".formatted(Words.quote(name)),
          was.privacy().isEmpty()
              ? "No column of this table is."
              : "Those that are: %s.".formatted(Words.quoteAll(was.privacy().names())));
    }
    List<Column> changed =
        columns.stream()
            .filter(
                column ->
                    stream.privacy().of(column) != was.privacy().of(column)
                        || (treatment != Treatment.INCLUDE
                            && Privacy.covers(name, Privacy.nameOf(column))))
            .toList();
    if (changed.isEmpty() && !store.read(sql -> PrivacyChanges.isOffered(sql, was, name))) {
      throw PrivacyRules.noSuchColumn(name, columns.stream().map(Column::name).toList());
    }
    if (changed.isEmpty() && treatment != Treatment.INCLUDE) {
      store.read(sql -> requireNotInThePast(sql, target, name));
    }
    return new Choice(target, name, treatment, stream, changed);
  }

  private static TableRef requireNotInThePast(Sql sql, TableRef target, String name) {
    TableRecords.eachEarlier(
        sql,
        target.table().id(),
        (version, earlier) -> {
          if (earlier.columns().stream()
              .anyMatch(column -> Privacy.covers(name, column.origin()))) {
            throw new RowkeepException(
                    ErrorCode.INVALID_ARGUMENT,
                    "An undo or a repair took %s out of the table, but its history has the cells."
                        .formatted(Words.quote(name)),
                    "Sync first, so that the column is back and can be erased with its past.")
                .with(Remedy.to(Remedy.Action.SYNC))
                .about(target.subject());
          }
        });
    return target;
  }

  /** Also refuses what cannot be done. */
  private Treated foresee(Choice choice) {
    Table before = choice.target().table();
    List<Column> gone = choice.becoming(Treatment.EXCLUDE);
    Erasures.requireDroppable(before, gone.toArray(Column[]::new));
    choice.becoming(Treatment.INCLUDE).forEach(column -> requireNoKey(before, column));
    Table after =
        before.withColumns(before.columns().stream().filter(each -> !gone.contains(each)).toList());
    List<Column> rewritten =
        choice.changed().stream().filter(each -> !gone.contains(each)).toList();
    List<Warning> warnings = new ArrayList<>();
    try (WorkArea work = store.openWorkArea()) {
      work.snapshot(sql -> work.ownViews().published(sql, before.id()))
          .forEach(page -> choice.changed().forEach(column -> requireNoRule(page, column)));
      warnings.addAll(work.snapshot(sql -> work.ownViews().notices(sql, before, after, rewritten)));
    }
    if (choice.treatment() != Treatment.INCLUDE) {
      PrivacyRules.uploadWarning(choice.target().connection(), List.of(choice.name()))
          .ifPresent(warnings::add);
    }
    warnings.addAll(erasures.copiesOf(before, gone, "exclude"));
    warnings.addAll(erasures.copiesOf(before, choice.becoming(Treatment.HASH), "hash"));
    List<String> erased =
        Stream.concat(gone.stream(), choice.becoming(Treatment.HASH).stream())
            .map(Column::name)
            .toList();
    return new Treated(choice.name(), choice.treatment(), erased, warnings);
  }

  private static void requireNoKey(Table table, Column column) {
    if (table.identity().key().contains(column.number())) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Rows are known by the hashes in %s, so none would be recognised without them."
              .formatted(Words.quote(column.name())),
          "Choose another key, or none, and sync first.");
    }
  }

  /** A rule such as "status is not private" would hold for every hash. */
  private static void requireNoRule(OwnViews.PageFilter page, Column column) {
    if (page.columns().contains(column.number())) {
      throw new RowkeepException(
              ErrorCode.DEPENDENT_VIEW,
              "This would change %s, by which %s chooses its rows."
                  .formatted(Words.quote(column.name()), page.name()),
              "Change the rules of that page's view first, or unpublish it.")
          .with(Remedy.to(Remedy.Action.SHOW_VIEWS));
    }
  }

  private void carryOut(Choice choice) {
    List<Column> hashed = choice.becoming(Treatment.HASH);
    List<Column> gone = choice.becoming(Treatment.EXCLUDE);
    Consumer<Sql> earlier = sql -> forgetCursors(sql, choice);
    Consumer<Sql> last = earlier.andThen(sql -> save(sql, choice));
    TableRef target =
        with(
            choice.target(),
            awaitCells(choice.target().table(), choice.becoming(Treatment.INCLUDE)));
    for (int i = 0; i < hashed.size(); i++) {
      CellHashes hashes = sources.hashes();
      boolean isLast = gone.isEmpty() && i == hashed.size() - 1;
      target =
          with(
              target,
              erasures.rewriteColumn(
                  target,
                  hashed.get(i),
                  cell -> hashes.of(cell, choice.stream().info()),
                  isLast ? last : earlier));
    }
    if (!gone.isEmpty()) {
      erasures.dropColumns(target, gone, last);
    } else if (choice.treatment() == Treatment.INCLUDE && hashed.isEmpty()) {
      store.change(sql -> save(sql, choice));
    } else if (hashed.isEmpty()) {
      erasures.clearTraces(target, last);
    }
  }

  /** As columns that are missing, so that the next sync pairs rows by the others and keeps ids. */
  private Table awaitCells(Table table, List<Column> unhashed) {
    if (unhashed.isEmpty()) {
      return table;
    }
    Column.Absence now = new Column.Absence(clock.instant(), true);
    List<Column> columns =
        table.columns().stream().map(c -> unhashed.contains(c) ? c.withAbsence(now) : c).toList();
    try (WorkArea work = store.openWorkArea()) {
      return TableWriter.commitColumns(work, table, columns, RowWrites.NONE, clock.instant());
    }
  }

  /** The state of a cursor that the column once was holds one of its cells. */
  private static void forgetCursors(Sql sql, Choice choice) {
    UnaryOperator<Table> change =
        table -> {
          Checkpoint.Cursor cursor = table.checkpoint().cursor();
          boolean isOnIt =
              cursor != null
                  && choice.changed().stream()
                      .anyMatch(
                          column ->
                              Names.fold(cursor.basis())
                                  .endsWith(" " + Names.fold(column.origin())));
          return isOnIt ? PrivacyChanges.withoutCursor(table) : table;
        };
    long id = choice.stream().id();
    TableRecords.save(sql, change.apply(TableRecords.find(sql, id).orElseThrow()));
    TableRecords.changeEarlier(sql, id, change);
  }

  private static void save(Sql sql, Choice choice) {
    // Read again, because other edits of the stream do not wait for the table.
    StreamChoice was =
        StreamChoice.named(
            ConnectionRecords.streams(sql, choice.target().connection().id()),
            choice.stream().name());
    StreamChoice stream = was.with(choice.treatment(), choice.name());
    ConnectionRecords.updateStream(sql, stream);
    Table table = TableRecords.find(sql, stream.id()).orElseThrow();
    TableRecords.save(sql, PrivacyChanges.readAgain(table, was, stream));
  }

  private static TableRef with(TableRef target, Table table) {
    return new TableRef(target.connection(), target.stream(), table);
  }
}
