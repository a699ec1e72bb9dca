package dev.rowkeep.engine.base.text;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import org.jspecify.annotations.Nullable;

/** What people call a thing, where that cannot be its name in addresses and commands. */
public final class Titles {
  private static final int LONGEST = 100;

  private Titles() {}

  /** The title to keep: null if it is blank, or says no more than the name. */
  public static @Nullable String kept(String title, String name) {
    String line = title.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    if (line.length() > LONGEST) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The name is too long.",
          "Keep it to %d characters.".formatted(LONGEST));
    }
    return line.isEmpty() || line.equals(name) ? null : line;
  }
}
