package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Ends a read that someone at a form is waiting for, once it has taken too long. */
public final class ReadDeadline implements Progress {
  private static final Duration LIMIT = Duration.ofSeconds(20);

  private final Clock clock;
  private final Instant end;
  private volatile boolean ranOut;
  private volatile boolean hasHeard;

  public ReadDeadline(Clock clock) {
    this.clock = clock;
    this.end = clock.instant().plus(LIMIT);
  }

  boolean ranOut() {
    return ranOut;
  }

  /** Whether anything at all has come from the source. */
  boolean hasHeard() {
    return hasHeard;
  }

  @Override
  public void bytes(long done, long total) {
    hasHeard |= done > 0;
    checkCancelled();
  }

  @Override
  public void rows(long more) {
    hasHeard |= more > 0;
    if (clock.instant().isAfter(end)) {
      ranOut = true;
      if (!hasHeard) {
        throw new RowkeepException(
            ErrorCode.CANCELLED,
            "The source has not answered in %d seconds.".formatted(LIMIT.toSeconds()),
            "Check its address, and that it is running. If it is only slow, a sync waits longer.");
      }
      throw new RowkeepException(
          ErrorCode.CANCELLED,
          "The source takes more than %d seconds to read, which is too long for a look."
              .formatted(LIMIT.toSeconds()),
          "A sync reads it in the background, however long it takes.");
    }
  }
}
