package dev.rowkeep.engine.manage.advice;

import dev.rowkeep.spi.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a source's streams are worth syncing. It changes nothing.
 *
 * @param model the model that answered; null when the facts did
 * @param streams every stream, the most needed first
 * @param notes what became of the model's answer, if it was not used as it came
 */
public record Advice(
    String connection,
    String goal,
    Adviser answeredBy,
    @Nullable String model,
    List<StreamAdvice> streams,
    List<String> notes) {

  /** Who answered. */
  public enum Adviser {
    FACTS,
    MODEL
  }

  /** How much a stream is needed. */
  public enum Tier {
    CORE,
    USEFUL,
    OPTIONAL,
    LEAVE_OFF;

    /** Whether following the advice turns such a stream on. */
    public boolean isTicked() {
      return this == CORE || this == USEFUL;
    }
  }

  /** Mode, cursor and key are always ones that the stream can be saved with. */
  public record StreamAdvice(
      String stream,
      Tier tier,
      Mode mode,
      @Nullable String cursor,
      List<String> key,
      String reason) {}

  public String attribution() {
    return model == null
        ? "Worked out from the source's names, sizes, keys and indexes. No model answered."
        : "Answered by the model %s, which saw names, types and counts, and no rows."
            .formatted(model);
  }
}
