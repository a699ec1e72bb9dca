package dev.rowkeep.connectors.api;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the next read of a stream's changes starts.
 *
 * @param from when the last read began, by the API's clock
 * @param wholeAt when every record was last read
 * @param basis a hash of all else that the rows depend on, such as the account and its columns
 */
record Bookmark(Instant from, Instant wholeAt, String basis) {
  private static final Duration LOOK_BACK = Duration.ofMinutes(10);

  /** Empty without a state, and for one written before the stream was described this way. */
  static Optional<Bookmark> parse(@Nullable String state) {
    String[] parts = Objects.toString(state, "").split(" ", -1);
    try {
      return parts.length == 3
          ? Optional.of(new Bookmark(Instant.parse(parts[0]), Instant.parse(parts[1]), parts[2]))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  String state() {
    return from + " " + wholeAt + " " + basis;
  }

  /** Starting early catches changes that the API shows late. */
  Instant since(Endpoint stream) {
    return Instant.ofEpochSecond(
        from.minus(stream.duration("look-back").orElse(LOOK_BACK)).getEpochSecond());
  }

  /** Whether the changes alone can bring the table up to date. */
  boolean suffices(Endpoint stream, String basisNow, Instant now) {
    return basis.equals(basisNow)
        && isWithin(stream.duration("events.keeps"), since(stream), now)
        && isWithin(stream.duration("refresh"), wholeAt, now);
  }

  private static boolean isWithin(Optional<Duration> limit, Instant start, Instant now) {
    return limit.map(length -> now.isBefore(start.plus(length))).orElse(true);
  }
}
