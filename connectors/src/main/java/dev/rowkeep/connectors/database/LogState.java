package dev.rowkeep.connectors.database;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a table stands in the log: it has every transaction before the position.
 *
 * @param shape a digest of all that can change its rows without a word in the log
 */
record LogState(String shape, LogPosition position) {
  private static final String MARK = "log";

  /** Empty for the state of another mode, and for none. */
  static Optional<LogState> parse(@Nullable String text) {
    String[] parts = String.valueOf(text).split(" ", 5);
    return parts.length == 5 && parts[0].equals(MARK)
        ? Optional.of(
            new LogState(
                parts[1],
                new LogPosition(Long.parseLong(parts[2]), Long.parseLong(parts[3]), parts[4])))
        : Optional.empty();
  }

  String text() {
    return String.join(
        " ", MARK, shape, "" + position.file(), "" + position.offset(), position.era());
  }
}
