package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.util.Optional;

/** What encloses a cell, and what makes the next quote or separator plain text. */
record Quoting(char quote, char escape) {
  /** Half of a surrogate pair, with which no cell can start. */
  private static final char NO_QUOTE = '\uDFFF';

  static final Quoting USUAL = new Quoting('"', '"');
  static final Quoting BACKSLASH = new Quoting('"', '\\');
  static final Quoting NONE = new Quoting(NO_QUOTE, NO_QUOTE);

  /** Empty when it is to be worked out. */
  static Optional<Quoting> chosenIn(SourceConfig config) {
    Optional<Character> quote = config.get(ReadContext.QUOTE).map(Quoting::character);
    Optional<Character> escape = config.get(ReadContext.ESCAPE).map(Quoting::character);
    char enclosing = quote.orElse('"');
    return quote.isEmpty() && escape.isEmpty()
        ? Optional.empty()
        : Optional.of(new Quoting(enclosing, escape.filter(c -> c != NO_QUOTE).orElse(enclosing)));
  }

  private static char character(String text) {
    if (text.equalsIgnoreCase("none")) {
      return NO_QUOTE;
    }
    if (text.equalsIgnoreCase("backslash") || text.equals("\\\\")) {
      return '\\';
    }
    if (text.length() != 1 || text.isBlank()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + text + "' cannot be a quote or an escape.",
          "Give one character, or none.");
    }
    return text.charAt(0);
  }

  /** Without an escape, a quote inside a quoted cell is written twice. */
  boolean hasEscape() {
    return escape != quote;
  }

  /** For people, after the separator; nothing if it is the usual. */
  String describe() {
    String quotes = quote == NO_QUOTE ? ", no quoting" : quote == '"' ? "" : ", quoted by " + quote;
    return quotes + (hasEscape() ? ", escaped by " + escape : "");
  }
}
