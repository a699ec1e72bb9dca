package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.schedule.Scheduler;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tables that a file names, which that same file may have yet to add. */
public final class NamedTables {
  private final Store store;
  private final Scheduler scheduler;

  public NamedTables(Store store, Scheduler scheduler) {
    this.store = store;
    this.scheduler = scheduler;
  }

  /** Those in the store that have one of these ids, each as {@code CONNECTION/STREAM}. */
  List<String> among(Set<Long> ids) {
    return store.read(
        sql -> {
          Map<Long, List<StreamChoice>> streams = ConnectionRecords.streamsWhere(sql, "TRUE");
          List<String> names = new ArrayList<>();
          for (Connection connection : ConnectionRecords.all(sql)) {
            for (StreamChoice stream : streams.getOrDefault(connection.id(), List.of())) {
              if (stream.on()
                  && ids.contains(stream.id())
                  && TableRef.allInStore(sql, connection).containsKey(stream.id())) {
                names.add(connection.name() + "/" + stream.name());
              }
            }
          }
          return names;
        });
  }

  /** As {@code CONNECTION/STREAM}; empty unless it names one table as things stand. */
  Optional<String> find(String table) {
    try {
      TableRef found = store.read(sql -> TableRef.find(sql, table));
      return Optional.of(found.connection().name() + "/" + found.stream().name());
    } catch (RowkeepException notYet) {
      return Optional.empty();
    }
  }

  /** A step that needs the table and its columns, which exist only after its first sync. */
  Section.Step step(String description, String table, Caller caller, Runnable action) {
    return new Section.Step(
        description,
        () -> {
          if (find(table).isEmpty()) {
            String connection = table.split("/", 2)[0];
            scheduler.sync(
                new SyncRequest(connection, null, Set.of(), caller.environment(), Progress.NONE));
          }
          action.run();
        });
  }
}
