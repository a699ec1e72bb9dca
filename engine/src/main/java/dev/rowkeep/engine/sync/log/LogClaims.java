package dev.rowkeep.engine.sync.log;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.LogPlace;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ChangeLog;
import dev.rowkeep.spi.RowkeepException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells a store from a clone of its whole disk, which has the same identity. A store notes how far
 * it will move its place before it does so. One that finds the place further on leaves it to the
 * other.
 */
record LogClaims(Store store) {
  /** Whether the place is still this store's. {@code mayRenew} if one that is gone is made next. */
  boolean stands(Connection connection, OpenSource source, LogPlace place, boolean mayRenew) {
    if (place.furthest() == null) {
      return true;
    }
    OptionalLong atSource;
    try {
      atSource = source.changeLog(place.name()).map(ChangeLog::place).orElse(OptionalLong.empty());
    } catch (RowkeepException outOfReach) {
      // Whatever is tried next meets the same failure, and reports it.
      return true;
    }
    if (atSource.isEmpty()) {
      if (mayRenew) {
        note(connection, place, null);
      }
      return true;
    }
    // Read again, since a run may have moved it meanwhile.
    return atSource.getAsLong() <= place.furthest()
        || furthest(connection).map(now -> atSource.getAsLong() <= now).orElse(true);
  }

  /** Has the source forget what all of the connection's tables have committed. */
  void confirm(Connection connection, LogPlace place, ChangeLog log) {
    Map<String, String> states = store.read(sql -> LogStates.committed(sql, connection.id()));
    OptionalLong next = log.placeAfter(states);
    if (next.isPresent()
        && furthest(connection).filter(known -> known == next.getAsLong()).isEmpty()) {
      note(connection, place, next.getAsLong());
    }
    log.confirm(states);
  }

  private Optional<Long> furthest(Connection connection) {
    return store.read(sql -> LogPlace.find(sql, connection.id())).map(LogPlace::furthest);
  }

  private void note(Connection connection, LogPlace place, @Nullable Long furthest) {
    store.change(
        sql -> LogPlace.update(sql, connection.id(), place.name(), now -> now.reaching(furthest)));
  }
}
