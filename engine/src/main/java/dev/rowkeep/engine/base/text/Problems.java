package dev.rowkeep.engine.base.text;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts any failure in the user's terms. */
public final class Problems {
  private Problems() {}

  public static Problem of(Throwable failure) {
    if (failure instanceof RowkeepException known) {
      return known.problem();
    }
    if (failure instanceof UncheckedIOException || failure instanceof IOException) {
      Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
      return new Problem(
          ErrorCode.STORE,
          "A file could not be read or written (%s).".formatted(cause),
          SystemFault.fixFor(failure));
    }
    if (failure instanceof OutOfMemoryError) {
      return new Problem(
          ErrorCode.TOO_LARGE,
          "Rowkeep ran out of memory.",
          "Give it more, for example with ROWKEEP_JAVA_OPTS=-Xmx2g.");
    }
    String place =
        Stream.of(failure.getStackTrace()).findFirst().map(" at %s"::formatted).orElse("");
    return new Problem(
        ErrorCode.INTERNAL,
        "Rowkeep met a fault of its own: %s%s.".formatted(failure, place),
        "Please report it, with this message.");
  }
}
