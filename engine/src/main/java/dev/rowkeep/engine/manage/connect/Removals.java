package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.manage.derived.InputRules;
import dev.rowkeep.engine.store.HistoryView;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lakes;
import dev.rowkeep.engine.sync.log.ChangeLogs;
import dev.rowkeep.engine.sync.run.RunRecords;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Removes connections. It never drops a user's own view. */
public final class Removals {
  private final Store store;
  private final Lakes lakes;
  private final ChangeLogs changeLogs;
  private final InputRules inputs;
  private final List<Attachment> attachments;

  /** What happens to a removed connection's tables and their default views. */
  public enum Tables {
    DROP,
    KEEP
  }

  /** What goes with a connection. {@code warnings} say what could not be removed at its source. */
  public record Removal(
      String connection,
      List<String> tables,
      long rows,
      long runs,
      List<String> attachments,
      List<Warning> warnings) {}

  public Removals(
      Store store,
      Lakes lakes,
      ChangeLogs changeLogs,
      List<Attachment> attachments,
      InputRules inputs) {
    this.inputs = inputs;
    this.lakes = lakes;
    this.changeLogs = changeLogs;
    this.attachments = attachments;
    this.store = store;
  }

  public Removal preview(String name, Tables tables) {
    return store.read(sql -> describe(sql, ConnectionRecords.get(sql, name), tables, List.of()));
  }

  public Removal remove(String name, Tables tables) {
    Connection connection = store.read(sql -> ConnectionRecords.get(sql, name));
    Removal removal = removeRecords(name, tables);
    attachments.forEach(attachment -> attachment.removed(connection));
    return removal;
  }

  /** Leaves files alone, for a connection that is about to be made again from the same upload. */
  Removal removeRecords(String name, Tables tables) {
    Connection connection =
        store.read(sql -> inputs.requireUnread(sql, ConnectionRecords.get(sql, name)));
    attachments.forEach(attachment -> attachment.stop(connection));
    return store.exclusively(
        connection.id(),
        () -> {
          if (tables == Tables.DROP) {
            lakes.drop(
                connection,
                store.read(sql -> TableRecords.ofConnection(sql, connection.id())).values());
          }
          List<Warning> left = changeLogs.release(connection, System.getenv());
          return store.write(sql -> remove(sql, ConnectionRecords.get(sql, name), tables, left));
        });
  }

  private Removal remove(Sql sql, Connection connection, Tables tables, List<Warning> left) {
    Removal removal = describe(sql, connection, tables, left);
    Collection<Table> all = TableRecords.ofConnection(sql, connection.id()).values();
    attachments.forEach(attachment -> attachment.remove(sql, connection, all));
    if (tables == Tables.DROP) {
      for (Table table : TableRef.allInStore(sql, connection).values()) {
        requireNoViewsOver(sql, table);
        sql.run("DROP VIEW IF EXISTS " + table.view());
        sql.run("DROP VIEW IF EXISTS " + HistoryView.name(table));
        sql.run("DROP TABLE IF EXISTS " + table.raw());
      }
    }
    all.forEach(table -> TableRecords.forget(sql, table.id()));
    RunRecords.forget(sql, connection.id());
    ConnectionRecords.forget(sql, connection.id());
    return removal;
  }

  private void requireNoViewsOver(Sql sql, Table table) {
    List<String> views = store.dialect().viewsOver(sql, table);
    if (!views.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.DEPENDENT_VIEW,
              "Views of your own read raw.%s: %s. Nothing was removed."
                  .formatted(table.name(), Words.and(views)),
              "Drop them first, or keep the tables.")
          .with(Remedy.repeatWith("keep-tables", "true"));
    }
  }

  private Removal describe(Sql sql, Connection connection, Tables choice, List<Warning> left) {
    inputs.requireUnread(sql, connection);
    Collection<Table> all = TableRecords.ofConnection(sql, connection.id()).values();
    Collection<Table> tables = choice == Tables.DROP ? all : List.of();
    return new Removal(
        connection.name(),
        tables.stream().map(table -> "raw." + table.name()).sorted().toList(),
        tables.stream().mapToLong(table -> table.tally().live() + table.tally().orphaned()).sum(),
        RunRecords.count(sql, connection.id()),
        Stream.concat(
                attachments.stream().flatMap(each -> each.describe(sql, connection, all).stream()),
                Stream.ofNullable(connection.log())
                    .map(place -> "its place in the source's change log"))
            .toList(),
        left);
  }
}
