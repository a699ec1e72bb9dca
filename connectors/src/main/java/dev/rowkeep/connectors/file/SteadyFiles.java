package dev.rowkeep.connectors.file;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.FilePlace.Entry;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Looks at files and copies them, and fails rather than pass on one that is half written. */
final class SteadyFiles {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final FilePlace place;
  private final SourceContext context;

  /** Until then, nothing but a remote clock says that the files last looked at are finished. */
  private Instant trustedFrom = Instant.MIN;

  SteadyFiles(FilePlace place, SourceContext context) {
    this.place = place;
    this.context = context;
  }

  /** Looks again until no file is new enough to be growing, or none has changed for that long. */
  List<Entry> await(Supplier<List<Entry>> look, Duration quiet) {
    Instant deadline = Instant.now().plus(PATIENCE);
    List<Entry> seen = look.get();
    while (true) {
      Instant now = Instant.now();
      trustedFrom = now.plus(quiet);
      Duration youngest =
          seen.stream()
              .map(file -> Duration.between(file.modified(), now))
              .filter(age -> age.abs().compareTo(quiet) < 0)
              .min(Comparator.naturalOrder())
              .orElse(null);
      if (youngest == null) {
        return seen;
      }
      Waits.pause(quiet.minus(youngest), context.progress());
      List<Entry> later = look.get();
      Set<Entry> still = new HashSet<>(later);
      Optional<Entry> growing = seen.stream().filter(file -> !still.contains(file)).findFirst();
      if (growing.isEmpty()) {
        // Files that have come since are left for the next sync, or a busy folder would have none.
        return seen;
      }
      if (Instant.now().isAfter(deadline)) {
        throw beingWritten(growing.get());
      }
      seen = later;
    }
  }

  /** The engine parses later, by when the file itself may be half rewritten. */
  Path copy(Entry file) {
    if (place.onThisMachine(file.path()).isEmpty()) {
      Waits.pause(Duration.ofMillis(Math.max(0, untilTrusted())), context.progress());
    }
    return whileUntouched(
        file,
        () -> {
          Path copy = context.newSpoolFile();
          place.fetch(file, copy);
          if (copy.toFile().length() != file.size()) {
            throw new RowkeepException(
                ErrorCode.CUT_SHORT,
                "%s has %d bytes, but %d arrived."
                    .formatted(place.describe(file.path()), file.size(), copy.toFile().length()),
                "Sync again.");
          }
          return copy;
        });
  }

  private long untilTrusted() {
    Instant now = Instant.now();
    return now.isBefore(trustedFrom) ? Duration.between(now, trustedFrom).toMillis() : 0;
  }

  <T> T whileUntouched(Entry file, Supplier<T> reading) {
    T result;
    try {
      result = reading.get();
    } catch (RuntimeException e) {
      // Half a file often fails to parse, and the parser's complaint would mislead.
      throw hasChanged(file) ? beingWritten(file) : e;
    }
    if (!place.find(file.path()).equals(Optional.of(file))) {
      throw beingWritten(file);
    }
    return result;
  }

  private boolean hasChanged(Entry file) {
    try {
      context.progress().checkCancelled();
      return place.find(file.path()).filter(now -> !now.equals(file)).isPresent();
    } catch (RowkeepException theFirstFailureSaysMore) {
      return false;
    }
  }

  RowkeepException beingWritten(Entry file) {
    return new RowkeepException(
        ErrorCode.CUT_SHORT,
        place.describe(file.path()) + " was being written while Rowkeep read it.",
        "Sync again once it has been saved.");
  }
}
