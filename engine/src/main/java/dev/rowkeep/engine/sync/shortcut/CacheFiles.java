package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.table.Table;
import java.util.Collection;

/** A table's caches of record hashes and of files go when the table does, or some of its cells. */
public record CacheFiles(Spool spool) implements Attachment {
  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {
    tables.forEach(table -> erased(connection, table));
  }

  @Override
  public void erased(Connection connection, Table table) {
    Folders.delete(spool.cacheFile(table.id()));
    Folders.delete(spool.cacheFolder(table.id()));
  }
}
