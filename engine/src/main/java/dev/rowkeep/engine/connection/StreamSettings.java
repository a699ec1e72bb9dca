package dev.rowkeep.engine.connection;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options that any stream can take, whatever its source offers. A stream has them all; in an
 * edit, null keeps what the stream has. Stored records and the API hold them as fields of their
 * own, so a new one is declared here alone.
 */
public record StreamSettings(@Nullable Boolean guard) {
  public static final StreamSettings NONE = new StreamSettings(null);

  /** What a new stream has, and a stored one that is older than an option. */
  static final StreamSettings DEFAULTS = NONE.withGuard(true);

  public StreamSettings withGuard(@Nullable Boolean guard) {
    return new StreamSettings(guard);
  }

  /** These, changed by those that {@code later} sets. */
  StreamSettings then(StreamSettings later) {
    return new StreamSettings(later.guard == null ? guard : later.guard);
  }

  public StreamSettings withoutDefaults() {
    return new StreamSettings(Objects.equals(guard, DEFAULTS.guard) ? null : guard);
  }
}
