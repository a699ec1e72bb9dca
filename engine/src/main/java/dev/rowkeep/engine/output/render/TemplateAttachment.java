package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.table.Table;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A connection's templates and outputs go when it does. */
public record TemplateAttachment(Supplier<Outputs> outputs) implements Attachment {
  @Override
  public List<String> describe(Sql sql, Connection connection, Collection<Table> tables) {
    List<Template> templates = templates(sql, tables);
    long count = templates.stream().mapToLong(each -> Templates.outputCount(sql, each)).sum();
    return templates.isEmpty()
        ? List.of()
        : List.of(
            Words.count(templates.size(), "template") + " with " + Words.count(count, "output"));
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    templates(sql, tables).forEach(template -> TemplateRecords.forget(sql, template));
  }

  @Override
  public void purge(Sql sql, Table table, String rowIds) {
    RenderRecords.forgetRows(sql, table.id(), rowIds);
  }

  @Override
  public void removed(Connection connection) {
    outputs.get().sweep();
  }

  @Override
  public void eraseColumn(Sql sql, Table table, Set<Integer> numbers, String cells) {
    TemplateRecords.ofTable(sql, table.id())
        .forEach(template -> RenderRecords.forgetColumn(sql, template, numbers, cells));
  }

  @Override
  public void forgetQuotes(Sql sql, Connection connection, Table table) {
    BatchRecords.forgetQuotes(sql, table.id());
  }

  @Override
  public void erased(Connection connection, Table table) {
    outputs.get().sweep();
  }

  @Override
  public void mergeColumn(Sql sql, Table table, int gone, int survivor) {
    TemplateRecords.mergeColumn(sql, table.id(), gone, survivor);
  }

  private static List<Template> templates(Sql sql, Collection<Table> tables) {
    String ids = tables.stream().map(table -> ", " + table.id()).collect(joining());
    return TemplateRecords.where(sql, "table_id IN (0%s)".formatted(ids));
  }
}
