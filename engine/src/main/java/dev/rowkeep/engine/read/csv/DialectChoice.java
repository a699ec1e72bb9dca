package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Chooses a file's quoting, and with it the dialect. The usual rules stand until they cannot read
 * the file or would join its rows; another way is then taken only if every row bears it out.
 */
final class DialectChoice {
  private static final Notice OTHER_QUOTING =
      Notice.newRule(
          "other-quoting", "text without quoting, or with escaped quotes, is read as such");

  private static final String SETTLED = "quoting";
  private static final Map<String, Quoting> OTHERS =
      Map.of("none", Quoting.NONE, "backslash", Quoting.BACKSLASH);

  /** A quote that is never closed can make one huge cell. */
  private static final Set<ErrorCode> SIGNS = Set.of(ErrorCode.BAD_QUOTE, ErrorCode.TOO_LARGE);

  private final Utf8File file;
  private final String start;
  private final ReadContext reading;
  private final List<String> known;
  private boolean isOpen;

  DialectChoice(Utf8File file, String start, ReadContext reading, List<String> known) {
    this.file = file;
    this.start = start;
    this.reading = reading;
    this.known = known;
  }

  /** The dialect to start with. */
  CsvDialect first() {
    Optional<Quoting> chosen = Quoting.chosenIn(reading.config());
    isOpen = chosen.isEmpty();
    // Otherwise "Hi" would lose its quotes on the day that the last loose quote leaves the file.
    Optional<CsvDialect> asBefore =
        Optional.ofNullable(reading.settled().remove(SETTLED))
            .filter(name -> isOpen)
            .map(OTHERS::get)
            .flatMap(this::tryOut);
    if (asBefore.isPresent()) {
      return asBefore.get();
    }
    try {
      return find(chosen.orElse(Quoting.USUAL));
    } catch (RowkeepException e) {
      return after(e);
    }
  }

  /** Whether the rows have yet to bear out the quoting. */
  boolean isOpen() {
    return isOpen;
  }

  /** Another dialect that reads the whole file; without one, the failure stands. */
  CsvDialect after(RowkeepException failure) {
    if (!isOpen || !SIGNS.contains(failure.problem().code())) {
      throw failure;
    }
    return tryOut(Quoting.BACKSLASH).or(() -> tryOut(Quoting.NONE)).orElseThrow(() -> failure);
  }

  static RowkeepException doubt(long line) {
    return new RowkeepException(
            ErrorCode.BAD_QUOTE,
            "The quotes on line " + line + " may enclose a cell, or be part of its text.",
            "Say how the file is quoted: not at all, with escapes, or in the usual way.")
        .with(
            Remedy.set(ReadContext.QUOTE, "none"),
            Remedy.set(ReadContext.ESCAPE, "\\"),
            Remedy.set(ReadContext.QUOTE, "\""));
  }

  private Optional<CsvDialect> tryOut(Quoting quoting) {
    try {
      CsvDialect dialect = find(quoting);
      if (quoting.equals(Quoting.NONE) && dialect.delimiter() != '\t') {
        return Optional.empty();
      }
      QuotingEvidence evidence = new QuotingEvidence(dialect);
      dialect.read(file, reading.limits(), evidence::allows);
      if (!evidence.fits(FileTail.endsWithLineBreak(file.path()))) {
        return Optional.empty();
      }
      isOpen = false;
      reading.settled().put(SETTLED, quoting.equals(Quoting.NONE) ? "none" : "backslash");
      reading.notice(OTHER_QUOTING);
      if (evidence.endsInOpenQuote()) {
        reading.notice(
            Notice.hold(
                "the file may be cut off inside a quoted cell (if it has no quoting, set its quote to none)"));
      }
      return Optional.of(dialect);
    } catch (RowkeepException e) {
      if (!SIGNS.contains(e.problem().code())) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private CsvDialect find(Quoting quoting) {
    return new DialectFinder(file, start, quoting, reading, known).find();
  }
}
