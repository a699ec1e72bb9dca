package dev.rowkeep.spi;

import org.jspecify.annotations.Nullable;

/** What a problem or a warning is about. The engine fills in what a connector cannot know. */
public record Subject(
    @Nullable String connection, @Nullable String stream, @Nullable String column) {
  public static final Subject UNKNOWN = new Subject(null, null, null);

  public static Subject connection(String name) {
    return new Subject(name, null, null);
  }

  public static Subject table(String connection, String stream) {
    return new Subject(connection, stream, null);
  }

  public static Subject column(String name) {
    return new Subject(null, null, name);
  }

  /** This one, with its gaps filled from the other. */
  Subject or(Subject other) {
    return new Subject(
        connection == null ? other.connection : connection,
        stream == null ? other.stream : stream,
        column == null ? other.column : column);
  }
}
