package dev.rowkeep.engine.sync.log;

import dev.rowkeep.engine.connection.LogPlace;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.store.Store;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Waits for a connection's change log to have something for a sync. It takes no turn. */
public final class LogWatch implements AutoCloseable {
  private final Store store;
  private final long connection;
  private final OpenSource source;
  private @Nullable Standing standing;

  /** {@code name} is null until a sync has begun to follow the log. */
  private record Standing(Object storeMark, @Nullable String name, Map<String, String> states) {}

  LogWatch(Store store, long connection, OpenSource source) {
    this.store = store;
    this.connection = connection;
    this.source = source;
  }

  /** False if the time ran out first. It throws if the log cannot be read. */
  public boolean awaitNews(Duration timeout) {
    Standing now = standing();
    if (now.name() == null) {
      return true;
    }
    try {
      source.discover();
      return source.changeLog(now.name()).orElseThrow().awaitNews(now.states(), timeout);
    } catch (RuntimeException e) {
      throw source.explained(e);
    }
  }

  private Standing standing() {
    Object mark = store.changeMark();
    if (standing == null || !standing.storeMark().equals(mark)) {
      String identity = store.identity();
      standing =
          store.read(
              sql ->
                  new Standing(
                      mark,
                      LogPlace.find(sql, connection)
                          .filter(place -> place.store().equals(identity))
                          .map(LogPlace::name)
                          .orElse(null),
                      LogStates.committed(sql, connection)));
    }
    return standing;
  }

  @Override
  public void close() {
    source.close();
  }
}
