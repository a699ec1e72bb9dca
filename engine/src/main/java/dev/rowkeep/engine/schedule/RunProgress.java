package dev.rowkeep.engine.schedule;

/**
 * How far a run is that has not ended.
 *
 * @param totalBytes -1 when the origin does not say
 * @param rows read so far
 */
public record RunProgress(long run, State state, long bytes, long totalBytes, long rows) {
  public boolean isRunning() {
    return state == State.RUNNING;
  }

  /** Whether a worker has it. */
  public enum State {
    QUEUED,
    RUNNING
  }
}
