package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/**
 * How a template's batches run.
 *
 * @param perMinute the most renders to start in a minute; 0 for no limit
 * @param keep how long outputs are kept, such as 30d, or "forever"
 * @param auto whether each sync is followed by a batch
 * @param cap the most renders that such a batch makes without approval
 */
public record Policy(int concurrency, int perMinute, String keep, boolean auto, int cap) {
  public static final String FOREVER = "forever";
  public static final Policy USUAL = new Policy(2, 0, FOREVER, false, 100);
  private static final int MOST_AT_ONCE = 32;

  public Policy {
    if (concurrency < 1 || concurrency > MOST_AT_ONCE) {
      throw refused(
          "%d renders at once is out of range.".formatted(concurrency),
          "Choose 1 to %d.".formatted(MOST_AT_ONCE));
    }
    if (perMinute < 0 || cap < 0) {
      throw refused("The rate and the cap cannot be negative.", "Give 0 or more.");
    }
    if (!keep.equals(FOREVER)
        && Durations.parse(keep).filter(d -> !d.isZero() && d.toDays() <= 36_500).isEmpty()) {
      throw refused(
          "%s is not a time to keep outputs for.".formatted(Words.quote(keep)),
          "Write it like 12h or 30d, or as 'forever'.");
    }
  }

  Optional<Duration> retention() {
    return Durations.parse(keep);
  }

  Policy with(TemplateEdit edit) {
    return new Policy(
        Objects.requireNonNullElse(edit.concurrency(), concurrency),
        Objects.requireNonNullElse(edit.perMinute(), perMinute),
        Objects.requireNonNullElse(edit.keep(), keep).strip(),
        Objects.requireNonNullElse(edit.auto(), auto),
        Objects.requireNonNullElse(edit.cap(), cap));
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }
}
