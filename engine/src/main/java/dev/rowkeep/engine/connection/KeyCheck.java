package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.time.Duration;
import java.util.Locale;

/** How often a stream with a cursor has its source's keys listed, to find the deleted rows. */
public final class KeyCheck {
  public static final String AUTO = "auto";
  public static final String ALWAYS = "always";

  /** So many keys are listed and compared in a few seconds. */
  private static final long MOST_CHEAP_ROWS = 2_000_000;

  private KeyCheck() {}

  public static boolean appliesTo(StreamInfo stream, Mode mode) {
    return mode == Mode.INCREMENTAL_DEDUP && stream.is(Trait.LISTS_KEYS);
  }

  /** The least time between two checks of a table with this many rows. */
  public static Duration interval(StreamChoice stream, SyncEngine engine, long rows) {
    String chosen = stream.keyCheck();
    if (!chosen.equals(AUTO)) {
      return Durations.parse(chosen).orElse(Duration.ZERO);
    }
    boolean isCheap =
        stream.info().is(Trait.LISTS_KEYS_CHEAPLY)
            && engine.keepsRowsInStore()
            && rows <= MOST_CHEAP_ROWS;
    return isCheap ? Duration.ZERO : Duration.ofDays(1);
  }

  /** A choice as it is stored. */
  static String spelled(String text) {
    String plain = text.strip().toLowerCase(Locale.ROOT);
    if (plain.equals(AUTO) || plain.equals(ALWAYS) || Durations.parse(plain).isPresent()) {
      return plain;
    }
    throw new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "%s does not say how often to check keys.".formatted(Words.quote(text)),
        "Give 'auto', 'always', or an interval such as 15m, 1h or 7d.");
  }
}
