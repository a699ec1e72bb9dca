package dev.rowkeep.engine.sync.run;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.spi.Mode;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What the earlier rounds of a continuous run did. Rounds come several times a second, so each adds
 * to the last run and the list of runs stays short. Any other run has just one round.
 *
 * @param results by the stream's id; empty in a run's first round
 */
public record RunSoFar(Map<Long, StreamResult> results) {
  public static final RunSoFar NOTHING = new RunSoFar(Map.of());

  public static RunSoFar of(Sql sql, long run, SyncRequest request) {
    return request.has(SyncRequest.Flag.CONTINUOUS) && RunRecords.hasEnded(sql, run)
        ? new RunSoFar(RunRecords.results(sql, run))
        : NOTHING;
  }

  public boolean isFirstRound() {
    return results.isEmpty();
  }

  /** A stream that was held or failed in the first round waits for the next run. */
  public boolean takes(StreamChoice stream, SyncRequest request) {
    StreamResult earlier = results.get(stream.id());
    return !request.has(SyncRequest.Flag.CONTINUOUS)
        || (stream.mode() == Mode.LOG && (earlier == null || earlier.isSynced()));
  }

  /** A later round's hold or failure is left out: a new run then meets it, and says so. */
  public Map<Long, StreamResult> worthRecording(Map<Long, StreamResult> round) {
    Map<Long, StreamResult> kept = new LinkedHashMap<>(round);
    kept.values().removeIf(result -> !isFirstRound() && !result.isSynced());
    return kept;
  }

  public StreamResult total(long stream, StreamResult round) {
    StreamResult earlier = results.get(stream);
    return earlier == null ? round : round.after(earlier);
  }
}
