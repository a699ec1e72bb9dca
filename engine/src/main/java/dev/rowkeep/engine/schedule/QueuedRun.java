package dev.rowkeep.engine.schedule;

import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.store.Workers;
import dev.rowkeep.engine.sync.run.SyncRequest;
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
record QueuedRun(
    long run,
    long connectionId,
    Request request,
    Instant notBefore,
    @Nullable String worker,
    int attempts,
    boolean cancelled,
    RunProgress reported) {

  /**
   * What was asked for.
   *
   * @param stream null for all that are on
   * @param byCommand whether a command runs it in a process of its own, with which it ends
   */
  record Request(@Nullable String stream, List<SyncRequest.Flag> flags, boolean byCommand) {
    static final Request SCHEDULED = of(null, Set.of(SyncRequest.Flag.SCHEDULED));
    static final Request TRIGGERED = of(null, Set.of(SyncRequest.Flag.TRIGGERED));
    static final Request CONTINUOUS = of(null, Set.of(SyncRequest.Flag.CONTINUOUS));

    static Request of(@Nullable String stream, Set<SyncRequest.Flag> flags) {
      return new Request(stream, flags.stream().sorted().toList(), false);
    }

    static Request of(SyncRequest request, boolean byCommand) {
      return new Request(request.stream(), request.flags().stream().sorted().toList(), byCommand);
    }

    /** A trigger asks for the same sync as a person does. */
    private Request whoeverAsks() {
      return equals(TRIGGERED) ? of(null, Set.of()) : this;
    }

    SyncRequest on(Connection connection, Map<String, String> environment, Progress progress) {
      return new SyncRequest(connection.name(), stream, Set.copyOf(flags), environment, progress);
    }
  }

  /** Showing each round of a continuous run as a sync under way would make pages flicker. */
  boolean isBriefRound(Instant now) {
    return request.equals(Request.CONTINUOUS) && now.isBefore(notBefore.plusSeconds(3));
  }

  boolean isWaitingFor(Request same) {
    return worker == null
        && attempts == 0
        && !cancelled
        && request.whoeverAsks().equals(same.whoeverAsks());
  }

  /** Whether nothing is left to do but to end it, which its own worker no longer can. */
  boolean isAbandoned(Workers.Presence workers) {
    return (request.byCommand() || cancelled) && !isHeld(workers);
  }

  boolean isHeld(Workers.Presence workers) {
    return worker != null
        && (request.byCommand() ? workers.living() : workers.serving()).contains(worker);
  }
}
