package dev.rowkeep.engine.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.chore.Chores;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.Mode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * Keeps a {@link Follower} going for each continuous connection that falls to this server. All
 * servers work out the same shares from who is serving, so none has to hand a connection over.
 */
final class Followers {
  private final Store store;
  private final Chores chores;
  private final Function<Connection, Follower> maker;
  private final Map<Followed, Follower> going = new HashMap<>();

  /** When any of this changes, its follower starts afresh. */
  private record Followed(long id, long revision, List<String> streams) {}

  Followers(Store store, Chores chores, Function<Connection, Follower> maker) {
    this.store = store;
    this.chores = chores;
    this.maker = maker;
  }

  static List<StreamChoice> logStreams(List<StreamChoice> streams) {
    return streams.stream().filter(stream -> stream.on() && stream.mode() == Mode.LOG).toList();
  }

  void review() {
    Map<Followed, Connection> ours = store.read(this::ours);
    for (Followed earlier : List.copyOf(going.keySet())) {
      if (!ours.containsKey(earlier)) {
        requireNonNull(going.remove(earlier)).stop();
      }
    }
    for (Map.Entry<Followed, Connection> each : ours.entrySet()) {
      if (!going.containsKey(each.getKey()) && !chores.isStopped()) {
        Follower follower = maker.apply(each.getValue());
        going.put(each.getKey(), follower);
        chores.once(() -> follower.follow(chores));
      }
    }
  }

  private Map<Followed, Connection> ours(Sql sql) {
    List<Long> continuous = Timers.continuous(sql);
    Set<String> serving = continuous.isEmpty() ? Set.of() : store.workers().presence(sql).serving();
    Map<Followed, Connection> ours = new HashMap<>();
    for (long id : continuous) {
      if (holder(serving, id).equals(store.workers().self())) {
        List<String> streams =
            logStreams(ConnectionRecords.streams(sql, id)).stream()
                .map(stream -> stream.id() + " " + stream.choices())
                .toList();
        ConnectionRecords.find(sql, id)
            .filter(connection -> !connection.isDetached() && !streams.isEmpty())
            .ifPresent(
                connection ->
                    ours.put(new Followed(id, connection.revision(), streams), connection));
      }
    }
    return ours;
  }

  /** A server that comes or goes moves only its own share. */
  private static String holder(Set<String> serving, long connection) {
    return serving.stream()
        .max(
            Comparator.comparing(
                worker -> UUID.nameUUIDFromBytes((worker + " " + connection).getBytes(UTF_8))))
        .orElse("");
  }
}
