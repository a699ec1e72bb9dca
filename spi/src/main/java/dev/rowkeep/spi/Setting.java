package dev.rowkeep.spi;

import java.util.List;

/**
 * One thing a user can set on a source, as {@code --NAME VALUE} or in a form.
 *
 * @param choices the allowed values, or empty when any text is allowed
 */
public record Setting(String name, Kind kind, String help, List<String> choices) {
  /** What the value is, which decides how it is asked for and kept. */
  public enum Kind {
    TEXT,
    /** Takes no value; it is "true" when given. */
    FLAG,
    /** Encrypted in the store and never shown. */
    SECRET,
    /** The user names a file, whose text becomes the value. */
    FILE,
    /** Like {@link #FILE}, and kept like {@link #SECRET}. */
    SECRET_FILE
  }

  /** For a connector to list among its own. The engine acts on it. */
  public static final Setting NEW_STREAMS =
      new Setting(
          "new-streams",
          Kind.TEXT,
          "Whether tables that appear at the source later are synced unasked. Default: off.",
          List.of("off", "on"));

  public static Setting of(String name, Kind kind, String help) {
    return new Setting(name, kind, help, List.of());
  }
}
