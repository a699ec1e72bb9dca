package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.sync.SyncRequest;
import dev.rowkeep.spi.Progress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run that is queued or under way.
 *
 * @param worker who claimed it last
 * @param attempts how often it was started, not counting those that an orderly stop cut short
 * @param reported its progress when its worker last told the store
 */
record Job(
    long run,
    long connectionId,
    Request request,
    Instant notBefore,
    @Nullable String worker,
    int attempts,
    boolean cancelled,
    RunProgress reported) {

  /** What was asked for. A null stream means all that are on. */
  record Request(@Nullable String stream, List<SyncRequest.Flag> flags) {
    static final Request SCHEDULED = new Request(null, List.of(SyncRequest.Flag.SCHEDULED));

    static Request of(@Nullable String stream, Set<SyncRequest.Flag> flags) {
      return new Request(stream, flags.stream().sorted().toList());
    }

    SyncRequest on(Connection connection, Map<String, String> environment, Progress progress) {
      return new SyncRequest(connection.name(), stream, Set.copyOf(flags), environment, progress);
    }
  }

  boolean isWaitingFor(Request same) {
    return worker == null && attempts == 0 && request.equals(same);
  }

  boolean isHeldByOneOf(Set<String> workers) {
    return worker != null && workers.contains(worker);
  }
}
