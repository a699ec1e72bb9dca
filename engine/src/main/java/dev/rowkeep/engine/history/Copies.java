package dev.rowkeep.engine.history;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Warning;
import java.util.List;

/** Says which other tables an erasure leaves the data in, and how to clear them. Ask before it. */
public interface Copies {
  List<Warning> ofRows(Sql sql, Table table);

  /** {@code treatment} is what to offer for each column: "exclude" or "hash". */
  List<Warning> ofColumns(Sql sql, Table table, List<Column> columns, String treatment);
}
