package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.output.view.View;
import dev.rowkeep.engine.output.view.ViewRecords;
import dev.rowkeep.engine.query.sandbox.QueryOutline;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.MissingInputs;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table that a query reads.
 *
 * @param name what the query calls it
 * @param view null unless that is a view which a user made of it
 */
public record Input(QueryOutline.Name name, TableRef ref, @Nullable View view) {
  static Optional<Input> find(Sql sql, QueryOutline.Name name) {
    return tableNamed(sql, name.table())
        .map(ref -> new Input(name, ref, null))
        .or(
            () ->
                ViewRecords.find(sql, name.table())
                    .filter(view -> name.schema().equals("views"))
                    .map(view -> new Input(name, ViewRecords.tableOf(sql, view), view)));
  }

  private static Optional<TableRef> tableNamed(Sql sql, String name) {
    return sql.first(
        """
        SELECT c.record, s.record, t.record FROM rowkeep.streams s
        JOIN rowkeep.connections c ON c.id = s.connection_id JOIN rowkeep.tables t ON t.id = s.id
        WHERE s.table_name = ?""",
        row ->
            new TableRef(
                Json.read(row.getString(1), Connection.class),
                Json.read(row.getString(2), StreamChoice.class),
                Json.read(row.getString(3), Table.class)),
        name);
  }

  public Table table() {
    return ref.table();
  }

  /** As commands name it. */
  public String reference() {
    return ref.connection().name() + "/" + ref.stream().name();
  }

  /** Its columns in order, by the names that the query has for them. */
  Map<String, Column> columns() {
    List<Column> columns;
    List<String> names;
    if (view != null) {
      columns = view.columns().stream().map(shown -> table().column(shown.column())).toList();
      names = Names.allUnique(view.columns().stream().map(View.Shown::label).toList());
    } else if (name.schema().equals("views")) {
      columns = table().visible();
      names = Names.allUnique(columns.stream().map(Column::name).toList());
    } else {
      columns = table().columns();
      names = columns.stream().map(Column::sql).toList();
    }
    Map<String, Column> named = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      named.put(names.get(i), columns.get(i));
    }
    return named;
  }

  /** Those by which its view chooses or sorts rows. */
  Stream<Column> ruleColumns() {
    return view == null
        ? Stream.of()
        : view.ruleFormats().keySet().stream().map(number -> table().column(number));
  }

  boolean isHistory() {
    return name.schema().equals("history");
  }

  /** Whether a column keeps old values, because it or what it is made from no longer arrives. */
  boolean isFrozen(Column column) {
    return column.isMissing() || MissingInputs.of(table(), column).isPresent();
  }

  /** Changes with anything that could change what a query makes of it. */
  String mark(Sql sql) {
    return Json.write(
        List.of(
            table().id(),
            table().version(),
            table().rewrites(),
            table().columns().stream().filter(this::isFrozen).map(Column::number).toList(),
            view == null
                ? ""
                : Json.write(List.of(view.columns(), view.filter(), view.orphans())) + view.sort(),
            // History also expires.
            isHistory()
                ? sql.number(
                    "SELECT count(record_before) FROM rowkeep.table_history WHERE table_id = ?",
                    table().id())
                : 0));
  }
}
