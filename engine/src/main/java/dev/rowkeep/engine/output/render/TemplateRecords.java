package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads and writes templates. */
public final class TemplateRecords {
  private TemplateRecords() {}

  static Optional<Template> find(Sql sql, String name) {
    return where(sql, "lower(name) = lower(?)", name).stream().findFirst();
  }

  static Template get(Sql sql, String name) {
    return find(sql, name)
        .orElseThrow(
            () ->
                new RowkeepException(
                        ErrorCode.NOT_FOUND,
                        "There is no template %s.".formatted(Words.quote(name)),
                        "Check the name in the list of templates, or add one.")
                    .with(Remedy.to(Action.SHOW_TEMPLATES)));
  }

  static List<Template> ofTable(Sql sql, long tableId) {
    return where(sql, "table_id = " + tableId);
  }

  /** Spares reading the others, whose records may be large. */
  static List<Template> everPublic(Sql sql) {
    return where(sql, "strpos(record, ?) > 0", "\"addressKey\":\"");
  }

  static List<Template> where(Sql sql, String condition, Object... values) {
    return sql.list(
        "SELECT record FROM rowkeep.templates WHERE %s ORDER BY lower(name)".formatted(condition),
        row -> Json.read(row.getString(1), Template.class),
        values);
  }

  static TableRef tableOf(Sql sql, Template template) {
    return sql.first(
            """
            SELECT connections.record, streams.record, tables.record FROM rowkeep.streams
            JOIN rowkeep.connections ON connections.id = connection_id
            JOIN rowkeep.tables ON tables.id = streams.id WHERE streams.id = ?""",
            row ->
                new TableRef(
                    Json.read(row.getString(1), Connection.class),
                    Json.read(row.getString(2), StreamChoice.class),
                    Json.read(row.getString(3), Table.class)),
            template.tableId())
        .orElseThrow();
  }

  static void save(Sql sql, Template template) {
    sql.save(
        "rowkeep.templates",
        Map.of("id", template.id()),
        Map.of(
            "name",
            template.name(),
            "table_id",
            template.tableId(),
            "record",
            Json.write(template)));
  }

  /** Points the mappings and rules that use one column at the column that it is merged into. */
  public static void mergeColumn(Sql sql, long tableId, int gone, int survivor) {
    for (Template template : ofTable(sql, tableId)) {
      List<Binding> bindings =
          template.bindings().stream()
              .map(b -> Objects.equals(b.column(), gone) ? b.from(survivor, null) : b)
              .toList();

      save(sql, template.withRows(bindings, template.filter().merging(gone, survivor)));
    }
  }

  /** Deletes a template with its states, renders and batches, and gives up its outputs. */
  static void forget(Sql sql, Template template) {
    for (String table : List.of("rows_left_out", "row_states", "renders", "batches")) {
      sql.run("DELETE FROM rowkeep.%s WHERE template_id = ?".formatted(table), template.id());
    }
    sql.run("DELETE FROM rowkeep.templates WHERE id = ?", template.id());
    Outputs.discardAll(sql, template.id());
  }
}
