package dev.rowkeep.engine.manage.edit;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.Discovery;
import dev.rowkeep.engine.connection.LockedTable;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.Sources;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.connection.Treatment;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.engine.manage.connect.ReadDeadline;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.Sample;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.SourceConfig;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's source and shown columns, which people look over and then save together. */
public final class TableSettings {
  private final Store store;
  private final Sources sources;
  private final Connections connections;
  private final Clock clock;
  private final InputRules inputs;

  public TableSettings(
      Store store, Sources sources, Connections connections, Clock clock, InputRules inputs) {
    this.inputs = inputs;
    this.store = store;
    this.sources = sources;
    this.connections = connections;
    this.clock = clock;
  }

  /**
   * What the source sends now.
   *
   * @param columns as the table has them, or would name them
   * @param keys those that would make a good key, where the rows were read
   */
  public record Fetched(
      Table table, List<Column> columns, List<Column> keys, Sample.Repeats repeats) {}

  /**
   * What to save.
   *
   * @param source as {@link Sources#describeEdit} takes it
   * @param headers the origins of the fetched columns; empty if none were fetched
   * @param shown by SQL name; a column that is not named stays as it is
   */
  public record Update(SourceConfig source, List<String> headers, Map<String, Boolean> shown) {}

  /** A stream's table, which has no columns before its first sync. */
  public Table table(String connection, String stream) {
    return store.read(sql -> find(sql, connection, stream)).table();
  }

  /** Asks the source as it would be after an edit, or as it is with null, and saves nothing. */
  public Fetched fetch(
      String connection, String stream, @Nullable SourceConfig edit, Caller caller) {
    return fetch(connection, stream, edit, List.of(), caller);
  }

  /** The same, with the rows that this key would leave out. */
  public Fetched fetch(
      String connection,
      String stream,
      @Nullable SourceConfig edit,
      List<String> key,
      Caller caller) {
    TableRef found = store.read(sql -> find(sql, connection, stream));
    try (OpenSource source =
        sources.openEdited(found.connection(), edit, caller, new ReadDeadline(clock))) {
      try {
        return fetch(source, found.stream(), found.table(), key);
      } catch (RuntimeException e) {
        throw source.explained(e);
      }
    }
  }

  private Fetched fetch(OpenSource source, StreamChoice saved, Table table, List<String> key) {
    StreamChoice offered = StreamChoice.named(Discovery.undecided(source.discover()), saved.name());
    StreamChoice stream =
        offered.with(offered.choices().with(saved.choices().settings()).withKey(key));
    List<String> listed =
        stream.info().fields().stream()
            .map(Field::name)
            .filter(name -> stream.privacy().of(name) != Treatment.EXCLUDE)
            .toList();
    if (!listed.isEmpty()) {
      return new Fetched(
          table, Sample.columnsFor(listed, stream, table), List.of(), Sample.Repeats.NONE);
    }
    Sample sample = Sample.read(source, stream, table, store);
    return new Fetched(table, sample.columns(), sample.keys(), sample.repeats());
  }

  /** Saves all of it or, if part is refused, none. The source is read at the next sync. */
  public void update(String connection, String stream, Update update, Caller caller) {
    LockedTable.foundBy(
        store,
        sql -> find(sql, connection, stream),
        found -> {
          Table before = found.table();
          List<Column> columns = before.exists() ? columnsAfter(found, update) : List.of();
          if (!found.stream().isDetached()) {
            connections.editSource(connection, update.source(), caller);
          }
          if (!columns.equals(before.columns())) {
            try (WorkArea work = store.openWorkArea()) {
              TableWriter.commitColumns(work, before, columns, RowWrites.NONE, clock.instant());
            }
          }
          return columns;
        });
  }

  private List<Column> columnsAfter(TableRef found, Update update) {
    List<Column> columns = new ArrayList<>(found.table().columns());
    Set<Integer> known = columns.stream().map(Column::number).collect(Collectors.toSet());
    // A fetched column waits in the table, empty, so that its tick holds when its cells arrive.
    Sample.columnsFor(update.headers(), found.stream(), found.table()).stream()
        .filter(column -> !known.contains(column.number()))
        .forEach(
            column -> columns.add(column.withAbsence(new Column.Absence(clock.instant(), true))));
    columns.replaceAll(
        column -> {
          boolean shown = update.shown().getOrDefault(column.sql(), column.look().visible());
          Column after =
              column.withLook(new Column.Look(column.name(), column.look().place(), shown));
          return after.equals(column)
              ? column
              : store.read(sql -> inputs.requireKept(sql, found.table(), column, after));
        });
    Columns.requireAnyVisible(columns);
    return columns;
  }

  private static TableRef find(Sql sql, String name, String streamName) {
    Connection connection = ConnectionRecords.get(sql, name);
    StreamChoice stream =
        StreamChoice.named(ConnectionRecords.streams(sql, connection.id()), streamName);
    Table table =
        TableRecords.find(sql, stream.id()).orElse(Table.unborn(stream.id(), stream.table()));
    return new TableRef(connection, stream, table);
  }
}
