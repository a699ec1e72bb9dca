package dev.rowkeep.engine.output.publish;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowkeep.engine.base.http.Networks;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the queries that each visitor causes in a minute. */
final class Allowances {
  private static final int MOST_VISITORS = 50_000;

  private final Cache<String, AtomicInteger> spent;
  private final int perMinute;

  Allowances(int perMinute, Clock clock) {
    this.perMinute = perMinute;
    this.spent =
        Caffeine.newBuilder()
            .maximumSize(MOST_VISITORS)
            .expireAfterWrite(Duration.ofMinutes(1))
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
            .build();
  }

  void require(String address) {
    if (count(address).get() >= perMinute) {
      throw new RowkeepException(
          ErrorCode.TOO_MANY_REQUESTS,
          "Too many requests came from your address.",
          "Try again in a minute.");
    }
  }

  void spend(String address) {
    count(address).incrementAndGet();
  }

  private AtomicInteger count(String address) {
    return spent.get(Networks.of(address), unused -> new AtomicInteger());
  }
}
