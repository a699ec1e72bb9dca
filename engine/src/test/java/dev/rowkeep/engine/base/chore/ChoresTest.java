package dev.rowkeep.engine.base.chore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Eventually;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChoresTest {
  @Test
  void aChoreOutlastsItsFailureAndASlowNeighbourAndClosingWaitsForThatOne() {
    AtomicInteger turns = new AtomicInteger();
    AtomicBoolean slowOneEnded = new AtomicBoolean();
    try (Chores chores = new Chores("test")) {
      chores.once(
          () -> {
            Eventually.until("closing begins", chores::isStopped);
            slowOneEnded.set(true);
          });
      chores.repeat(
          Duration.ZERO,
          Duration.ofMillis(1),
          () -> {
            if (turns.incrementAndGet() == 1) {
              throw new IllegalStateException("The store is away.");
            }
          });
      Eventually.until("it has run again", () -> turns.get() > 2);
      assertThat(slowOneEnded).isFalse();
    }
    assertThat(slowOneEnded).isTrue();
  }
}
