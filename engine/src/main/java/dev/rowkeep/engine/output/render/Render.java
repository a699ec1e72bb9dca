package dev.rowkeep.engine.output.render;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One making of one template for one row.
 *
 * @param id counts within its template
 * @param reason why it failed, or empty
 * @param extension its output's, or empty if it made none
 */
public record Render(
    String template,
    long id,
    long row,
    State state,
    String reason,
    String extension,
    Map<String, String> values,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt) {

  /** Only a render that is done has an output. */
  public enum State {
    QUEUED,
    RENDERING,
    DONE,
    FAILED,
    CANCELLED,
    EXPIRED
  }
}
