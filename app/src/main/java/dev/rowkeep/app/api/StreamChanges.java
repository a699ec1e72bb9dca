package dev.rowkeep.app.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.spi.Mode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which streams to sync, and how. Mode, key, cursor and settings are set on each stream that is on
 * and in scope; one that is left out keeps what each has.
 *
 * @param only the streams in scope, which naming turns on; empty for all
 * @param match text that their names must contain
 */
record StreamChanges(
    List<String> only,
    @Nullable String match,
    List<String> on,
    List<String> off,
    @Nullable Mode mode,
    @Nullable List<String> key,
    @Nullable String cursor,
    @JsonUnwrapped StreamSettings settings) {

  static StreamEdit edit(@Nullable StreamChanges changes) {
    return changes == null ? StreamEdit.NONE : changes.edit();
  }

  private StreamEdit edit() {
    return StreamEdit.NONE
        .withScope(new StreamEdit.Scope(only, Objects.requireNonNullElse(match, "")))
        .withTurnOn(on)
        .withTurnOff(off)
        .withMode(mode)
        .withKey(key == null ? null : key.stream().distinct().toList())
        .withCursor(cursor)
        .withSettings(settings);
  }
}
