package dev.rowkeep.engine.read.cell;

/** SQL for text that people type. Stored hashes depend on it, so it may not change. */
public final class TypedText {

  /** Unicode's White_Space, and the zero-width spaces that pasting leaves behind. */
  private static final String SPACE = "[\\s\\pZ\\x0B\\x{85}\\x{200B}\\x{FEFF}]";

  private TypedText() {}

  /** Without the spaces around it, and NULL if nothing else is left. */
  public static String trimmed(String cell) {
    // Nearly every key starts and ends with a visible ASCII character, which is quick to see.
    return """
        CASE WHEN unicode(%1$s) BETWEEN 33 AND 126 AND encode(%1$s)[-1:] BETWEEN '!' AND '~' THEN %1$s
        ELSE nullif(regexp_replace(%1$s, '^%2$s+|%2$s+$', '', 'g'), '') END"""
        .formatted(cell, SPACE);
  }
}
