package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.output.view.View;
import dev.rowkeep.engine.output.view.Views;
import dev.rowkeep.engine.query.sandbox.QueryOutline;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Subject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a query that cannot be followed, and a change that would break one. */
public final class InputRules implements Views.Readers {
  private final Lineage lineage;

  public InputRules(Lineage lineage) {
    this.lineage = lineage;
  }

  /** The names, without their schemas, of the tables that an address reads if it is a query. */
  public List<String> tablesIn(String address) {
    if (!QueryConnector.isQuery(address)) {
      return List.of();
    }
    return lineage.outline(QueryConnector.queryIn(address)).tables().stream()
        .map(QueryOutline.Name::table)
        .toList();
  }

  /** With those that are made by queries last, each after its inputs. */
  public List<Connection> inOrder(Sql sql, List<Connection> all) {
    return Stream.concat(
            all.stream().filter(connection -> !connection.kind().equals(QueryConnector.KIND)),
            lineage.all(sql).stream().map(MadeTable::connection))
        .toList();
  }

  /** For a new connection. An edit is not tried, since it may come before a column's renaming. */
  public void requireItRuns(Connection draft) {
    if (draft.kind().equals(QueryConnector.KIND)) {
      lineage.store().read(sql -> requireSound(sql, draft));
      lineage.sandbox().columns(Lineage.textOf(draft));
    }
  }

  /** In the transaction that saves the connection, which it gives back. */
  public Connection requireSound(Sql sql, Connection connection) {
    if (!connection.kind().equals(QueryConnector.KIND)) {
      return connection;
    }
    if (!References.namesIn(connection.source().address()).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "A query cannot use environment variables, since any process may have to run it.",
          "Write the value into the query, or double the dollar sign if it is meant as text.");
    }
    TableQuery query = lineage.query(sql, Lineage.textOf(connection));
    String own = Names.forTable(connection.name(), QuerySource.STREAM, taken -> false);
    if (query.outline().tables().stream().anyMatch(name -> name.table().equals(own))
        && query.inputs().stream().noneMatch(input -> input.name().table().equals(own))) {
      throw cycle(List.of(connection.name(), connection.name()));
    }
    query.requireInputs();
    requireNoWayBack(sql, connection, query.inputs(), List.of(connection.name()), new HashSet<>());
    return connection;
  }

  private void requireNoWayBack(
      Sql sql, Connection start, List<Input> inputs, List<String> path, Set<Long> seen) {
    for (Input input : inputs) {
      Connection next = input.ref().connection();
      List<String> longer = Stream.concat(path.stream(), Stream.of(next.name())).toList();
      if (next.id() == start.id()) {
        throw cycle(longer);
      }
      if (seen.add(next.id())) {
        lineage
            .find(sql, next)
            .ifPresent(made -> requireNoWayBack(sql, start, made.inputs(), longer, seen));
      }
    }
  }

  /** Each in the path reads the next. */
  public static RowkeepException cycle(List<String> path) {
    return new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s would be made from itself, in a cycle: %s."
            .formatted(Words.quote(path.get(0)), String.join(" → ", path)),
        "Change one of these queries, so that it does not read the next.");
  }

  /** Gives the connection back. */
  public Connection requireUnread(Sql sql, Connection connection) {
    refuse(sql, made -> made.reads(connection), Words.quote(connection.name()), "removed");
    return connection;
  }

  @Override
  public void requireKept(Sql sql, View before, @Nullable View after) {
    Predicate<Input> isIt = input -> input.view() != null && input.view().id() == before.id();
    if (after == null) {
      refuse(
          sql,
          made -> made.inputs().stream().anyMatch(isIt),
          "The view " + Words.quote(before.name()),
          "removed");
      return;
    }
    for (View.Shown shown : before.columns()) {
      if (after.columns().stream().noneMatch(now -> now.label().equalsIgnoreCase(shown.label()))) {
        refuse(
            sql,
            made -> uses(made, isIt, before.tableId(), shown.column()),
            "The view's column " + Words.quote(shown.label()),
            "renamed or left out");
      }
    }
  }

  /**
   * Only a table's own view shows the names and the choice of its columns. Gives the column back.
   */
  public Column requireKept(Sql sql, Table table, Column before, Column after) {
    boolean isHidden = before.look().visible() && !after.look().visible();
    if (isHidden || !before.name().equalsIgnoreCase(after.name())) {
      Predicate<Input> isOwnView =
          input -> input.view() == null && input.name().schema().equals("views");
      refuse(
          sql,
          made -> uses(made, isOwnView, table.id(), before.number()),
          "The column " + Words.quote(before.name()),
          isHidden ? "hidden" : "renamed");
    }
    return after;
  }

  private static boolean uses(MadeTable made, Predicate<Input> through, long table, int column) {
    return made.query().trace().used().stream()
        .anyMatch(use -> use.is(table, column) && through.test(use.input()));
  }

  private void refuse(Sql sql, Predicate<MadeTable> needsIt, String what, String done) {
    List<String> names =
        lineage.all(sql).stream().filter(needsIt).map(made -> made.connection().name()).toList();
    if (!names.isEmpty()) {
      boolean isOne = names.size() == 1;
      throw new RowkeepException(
              ErrorCode.DEPENDENT_VIEW,
              "%s cannot be %s, because %s %s made from it."
                  .formatted(what, done, Words.quoteAll(names), isOne ? "is" : "are"),
              isOne
                  ? "Change that table's query first, or remove that table."
                  : "Change those tables' queries first, or remove those tables.")
          .with(Remedy.to(Remedy.Action.SHOW_CONNECTIONS))
          .about(Subject.connection(names.get(0)));
    }
  }
}
