package dev.rowkeep.engine.base.sql;

/** SQL, for DuckDB and PostgreSQL alike, about the NUL character in the text of JSON. */
public final class JsonNul {
  private static final String NUL = "'\\u0000'";

  private JsonNul() {}

  /** Whether it has one, and not just an escaped backslash before "u0000". */
  public static String isIn(String json) {
    return "(strpos(%1$s, %2$s) > 0 AND strpos(replace(%1$s, '\\\\', ''), %2$s) > 0)"
        .formatted(json, NUL);
  }

  /** The text with U+FFFD for each. */
  public static String replaced(String json) {
    return "replace(replace(%s, '\\\\', '\\u005c'), %s, '\\ufffd')".formatted(json, NUL);
  }
}
