package dev.rowkeep.engine.manage.combine;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.List;

/**
 * A table that a query can read, with its columns as its default view names them.
 *
 * @param name its name in the views schema
 * @param key empty if it has none, or if part of it is hidden
 */
public record OfferedTable(String name, String title, List<Slot> columns, List<String> key) {
  static OfferedTable of(TableRef found) {
    Table table = found.table();
    List<Column> visible = table.visible();
    List<String> names = Names.allUnique(visible.stream().map(Column::name).toList());
    List<Slot> columns = new ArrayList<>();
    List<String> key = new ArrayList<>();
    for (int i = 0; i < visible.size(); i++) {
      columns.add(new Slot(names.get(i), visible.get(i).format().storedType()));
      if (table.identity().key().contains(visible.get(i).number())) {
        key.add(names.get(i));
      }
    }
    String stream = found.stream().name();
    return new OfferedTable(
        table.name(),
        found.connection().name() + (stream.equals(StreamInfo.LONE) ? "" : "/" + stream),
        columns,
        key.size() == table.identity().key().size() ? key : List.of());
  }

  public String sql() {
    return "views." + (name.matches("[a-z]\\w*") ? name : Sql.name(name));
  }

  /** A column's name as a query writes it, in quotes only if it needs them. */
  public static String sql(String column) {
    String plain = Names.forColumn(column, taken -> false);
    return plain.equalsIgnoreCase(column) && column.matches("\\w+") ? column : Sql.name(column);
  }
}
