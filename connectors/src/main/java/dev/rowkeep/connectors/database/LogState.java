package dev.rowkeep.connectors.database;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a table stands in the log: it has every transaction before the position.
 *
 * @param shape a digest of all that can change its rows without a word in the log
 * @param readWholeAt when all its rows were last read, in seconds since 1970
 */
record LogState(String shape, long readWholeAt, LogPosition position) {
  private static final String MARK = "logged";

  /** Empty for the state of another mode, and for none. */
  static Optional<LogState> parse(@Nullable String text) {
    String[] parts = String.valueOf(text).split(" ", 6);
    return parts.length == 6 && parts[0].equals(MARK)
        ? Optional.of(
            new LogState(
                parts[1],
                Long.parseLong(parts[2]),
                new LogPosition(Long.parseLong(parts[3]), Long.parseLong(parts[4]), parts[5])))
        : Optional.empty();
  }

  String text() {
    return String.join(
        " ",
        MARK,
        shape,
        "" + readWholeAt,
        "" + position.file(),
        "" + position.offset(),
        position.era());
  }
}
