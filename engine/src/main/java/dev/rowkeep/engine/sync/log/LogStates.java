package dev.rowkeep.engine.sync.log;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.Mode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gathers the {@code states} that a {@link ChangeLog} is given. */
final class LogStates {
  private LogStates() {}

  static Map<String, String> committed(Sql sql, long connection) {
    return of(
        ConnectionRecords.streams(sql, connection), TableRecords.ofConnection(sql, connection));
  }

  static Map<String, String> of(List<StreamChoice> streams, Map<Long, Table> tables) {
    Map<String, String> states = new TreeMap<>();
    for (StreamChoice stream : streams) {
      if (stream.on() && stream.mode() == Mode.LOG) {
        states.put(
            stream.info().name(),
            Optional.ofNullable(tables.get(stream.id()))
                // A table that is gone needs no log kept for it.
                .filter(table -> stream.presence() != StreamChoice.Presence.GONE)
                .map(table -> table.checkpoint().cursor())
                .map(Checkpoint.Cursor::state)
                .orElse(""));
      }
    }
    return states;
  }
}
