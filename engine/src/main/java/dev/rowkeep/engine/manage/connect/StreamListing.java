package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.sync.plan.ForeignLoadingColumns;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stream as a picker shows it. Key, cursor and key check are those that its mode uses.
 *
 * @param cursors the listed columns that can be the cursor of an incremental mode
 */
public record StreamListing(
    String stream,
    String table,
    boolean on,
    StreamChoice.Presence presence,
    Mode mode,
    List<Mode> modes,
    List<String> key,
    boolean keyIsFixed,
    @Nullable String cursor,
    boolean cursorIsFixed,
    @Nullable String suggestedCursor,
    List<String> cursors,
    @Nullable String keyCheck,
    @Nullable Long estimatedRows,
    List<Field> columns,
    List<String> loadingColumns,
    List<String> excluded,
    List<String> hashed) {

  public static StreamListing of(StreamChoice stream) {
    StreamInfo info = stream.info();
    return new StreamListing(
        stream.name(),
        "raw." + stream.table(),
        stream.on(),
        stream.presence(),
        stream.mode(),
        info.modes(),
        stream.keyInUse(),
        !info.key().isEmpty(),
        stream.cursorInUse(),
        info.is(StreamInfo.Trait.FIXED_CURSOR),
        info.cursor(),
        info.fields().stream().map(Field::name).filter(info::canBeCursor).toList(),
        stream.checksKeys() ? stream.keyCheck() : null,
        info.estimatedRows(),
        info.fields(),
        info.fields().stream()
            .map(Field::name)
            .filter(name -> ForeignLoadingColumns.isLeftBehind(name, stream))
            .toList(),
        stream.privacy().excluded(),
        stream.privacy().hashed());
  }
}
