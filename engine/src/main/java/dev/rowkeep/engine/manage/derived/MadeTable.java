package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.store.table.Checkpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection whose source is a query, as it stands at one moment. */
public final class MadeTable {
  private final Connection connection;
  private final TableQuery query;
  private final @Nullable TableRef own;

  MadeTable(Connection connection, TableQuery query, @Nullable TableRef own) {
    this.connection = connection;
    this.query = query;
    this.own = own;
  }

  public Connection connection() {
    return connection;
  }

  public List<Input> inputs() {
    return query.inputs();
  }

  /** Whether it has a table that syncs, and that was made from other rows or by another query. */
  public boolean isBehind() {
    if (own == null || !own.stream().on()) {
      return false;
    }
    Checkpoint.LastRead last = own.table().checkpoint().lastRead();
    return last == null || !query.mark().equals(last.version());
  }

  boolean reads(Connection other) {
    return inputs().stream().anyMatch(input -> input.ref().connection().id() == other.id());
  }

  TableQuery query() {
    return query;
  }

  /** Null until it has synced. */
  @Nullable TableRef own() {
    return own;
  }
}
