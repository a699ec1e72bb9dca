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

  public ReadDeadline(Clock clock) {
    this.clock = clock;
    this.end = clock.instant().plus(LIMIT);
  }

  boolean ranOut() {
    return ranOut;
  }

  @Override
  public void bytes(long done, long total) {
    checkCancelled();
  }

  @Override
  public void rows(long more) {
    if (clock.instant().isAfter(end)) {
      ranOut = true;
      throw new RowkeepException(
          ErrorCode.CANCELLED,
          "The source takes more than %d seconds to read, which is too long for a look."
              .formatted(LIMIT.toSeconds()),
          "A sync reads it in the background, however long it takes.");
    }
  }
}
