package dev.rowkeep.engine.connection;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Mode;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change to a connection's streams. Ticks change first; then the other parts are set in bulk on
 * the ticked streams in scope. Null keeps what each stream has.
 */
public record StreamEdit(
    Scope scope,
    List<String> turnOn,
    List<String> turnOff,
    @Nullable Mode mode,
    @Nullable List<String> key,
    @Nullable String cursor,
    @JsonUnwrapped StreamSettings settings) {
  public static final StreamEdit NONE =
      new StreamEdit(Scope.ALL, List.of(), List.of(), null, null, null, StreamSettings.NONE);

  /**
   * Which streams are meant.
   *
   * @param names empty for all; naming a stream ticks it
   * @param search text that their names must contain
   */
  public record Scope(List<String> names, String search) {
    public static final Scope ALL = new Scope(List.of(), "");
  }

  /** On these streams only; with none, on all that are on. */
  public StreamEdit only(List<String> streams) {
    return withScope(new Scope(streams, ""));
  }

  public StreamEdit withScope(Scope scope) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withTurnOn(List<String> turnOn) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withTurnOff(List<String> turnOff) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withMode(@Nullable Mode mode) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withKey(@Nullable List<String> key) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withCursor(@Nullable String cursor) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  public StreamEdit withSettings(StreamSettings settings) {
    return new StreamEdit(scope, turnOn, turnOff, mode, key, cursor, settings);
  }

  /** One edit that stands for this one and then another. */
  public StreamEdit then(StreamEdit later) {
    return new StreamEdit(
        later.scope.equals(Scope.ALL) ? scope : later.scope,
        later.turnOn.isEmpty() ? turnOn : later.turnOn,
        later.turnOff.isEmpty() ? turnOff : later.turnOff,
        later.mode == null ? mode : later.mode,
        later.key == null ? key : later.key,
        later.cursor == null ? cursor : later.cursor,
        settings.then(later.settings));
  }

  /** With key and cursor named as at the origin, so that renaming a column cannot lose them. */
  public StreamEdit byHeadersOf(Collection<Table> tables) {
    UnaryOperator<String> header =
        name -> {
          List<String> meanings =
              tables.stream()
                  .flatMap(table -> ColumnLookup.lastingName(table.columns(), name).stream())
                  .distinct()
                  .toList();
          return meanings.size() == 1 ? meanings.get(0) : name;
        };
    return withKey(key == null ? null : key.stream().map(header).toList())
        .withCursor(cursor == null ? null : header.apply(cursor));
  }

  boolean setsAnything() {
    return !equals(NONE.withScope(scope).withTurnOn(turnOn).withTurnOff(turnOff));
  }
}
