package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pressing of Render.
 *
 * @param total the renders it has to make, or, while it waits for approval, would have to
 * @param blocked the invalid rows
 * @param problem why it is paused
 */
public record Batch(
    long id,
    String template,
    State state,
    long total,
    long rendered,
    long reused,
    long failed,
    long blocked,
    @Nullable Problem problem,
    Instant startedAt,
    @Nullable Instant endedAt) {

  /** How far a batch has come. A cancelled one ends when its renders in flight have. */
  public enum State {
    /** A sync left more to render than the template's cap. */
    WAITING,
    RUNNING,
    PAUSED,
    CANCELLED,
    DONE
  }

  /** Whether it goes on without anyone's doing. */
  public boolean isActive() {
    return endedAt == null && (state == State.RUNNING || state == State.CANCELLED);
  }

  /** The batch in one plain sentence. */
  public String sentence() {
    List<String> parts = new ArrayList<>(List.of(Words.number(rendered) + " rendered"));
    addIfAny(parts, reused, "reused");
    addIfAny(parts, failed, "failed");
    addIfAny(parts, blocked, "invalid");
    String counts = Words.and(parts);
    String left = Words.number(total - rendered - failed);
    return switch (state) {
      case WAITING -> "Waiting for approval to render %s.".formatted(Words.count(total, "row"));
      case RUNNING -> "Rendering: %s, with %s to go.".formatted(counts, left);
      case PAUSED -> "Paused after %s, with %s to go.".formatted(counts, left);
      case CANCELLED -> "Cancelled after %s.".formatted(counts);
      case DONE -> counts + ".";
    };
  }

  private static void addIfAny(List<String> parts, long count, String word) {
    if (count > 0) {
      parts.add(Words.number(count) + " " + word);
    }
  }
}
