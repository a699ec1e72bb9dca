package dev.rowkeep.spi;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A next step that Rowkeep can offer: as a command to paste, a button or a link. It applies to the
 * {@link Subject} of the problem or warning that carries it.
 *
 * @param template the template that the action is on, if it is on one
 */
public record Remedy(Action action, @Nullable String template, List<Choice> choices) {
  /** What to do, or where to look. */
  public enum Action {
    // Anywhere.
    /** Ask for the same again, with other choices. */
    REPEAT,
    ADD_CONNECTION,
    SHOW_CONNECTIONS,
    SHOW_VIEWS,
    SHOW_TEMPLATES,
    SHOW_ALERTS,
    SHOW_USERS,
    SHOW_CONFIGURATION,

    // On a connection.
    CHANGE_SOURCE,

    RESUME,

    REMOVE,
    SHOW_STREAMS,
    SHOW_RUNS,
    SHOW_LOG,

    // On a table.
    CHANGE_STREAM,
    TURN_ON,
    TURN_OFF,
    SYNC,
    /** Sync, and apply it whatever the guard says. */
    ACCEPT,
    /** Sync, and compare in full. */
    FORCE,
    REVIEW,
    APPROVE,
    REPAIR,
    KEEP_HISTORY,
    PURGE,
    /** Drop the columns that the source no longer sends. */
    DROP_MISSING,
    DETACH,
    SHOW_ROW_IDS,

    // On a column.
    CHANGE_COLUMN,

    // On a template.
    CHANGE_TEMPLATE,
    RENDER,
    SHOW_RENDERS
  }

  /**
   * A setting and the value to give it: "true" for a flag, and "" to clear it.
   *
   * @param value null when only the user can know it
   */
  public record Choice(String name, @Nullable String value) {}

  public Remedy {
    choices = List.copyOf(choices);
  }

  public static Remedy to(Action action) {
    return new Remedy(action, null, List.of());
  }

  public static Remedy onTemplate(Action action, String template) {
    return new Remedy(action, template, List.of());
  }

  /** Give a setting of the source this value. */
  public static Remedy set(String setting, @Nullable String value) {
    return to(Action.CHANGE_SOURCE).and(setting, value);
  }

  /** Give a setting of the source a value that only the user can know. */
  public static Remedy set(String setting) {
    return set(setting, null);
  }

  /** Change how the stream is synced: its key, cursor or mode. */
  public static Remedy stream(String choice, @Nullable String value) {
    return to(Action.CHANGE_STREAM).and(choice, value);
  }

  /** Change the subject's column, for example its type. */
  public static Remedy column(String choice, @Nullable String value) {
    return to(Action.CHANGE_COLUMN).and(choice, value);
  }

  public static Remedy repeatWith(String choice, @Nullable String value) {
    return to(Action.REPEAT).and(choice, value);
  }

  /** One more choice to make in the same step. */
  public Remedy and(String name, @Nullable String value) {
    return new Remedy(
        action,
        template,
        Stream.concat(choices.stream(), Stream.of(new Choice(name, value))).toList());
  }

  static List<Remedy> joined(List<Remedy> first, Remedy... more) {
    return Stream.concat(first.stream(), Stream.of(more)).toList();
  }
}
