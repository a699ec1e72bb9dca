package dev.rowkeep.connectors.database;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table or view at the source.
 *
 * @param schema empty for the default schema
 * @param sql its quoted, qualified name
 */
record SourceTable(
    String schema,
    String name,
    String sql,
    List<SourceColumn> columns,
    List<String> key,
    @Nullable Long estimatedRows) {

  /** A time of creation or an id is never suggested: as a cursor it would miss every edit. */
  private static final Pattern TIME_OF_CHANGE =
      Pattern.compile(
          "(?i)(date_?|row_?)?(last_?)?(updated|modified|changed|edited)_?(at|on|date|time|ts)?"
              + "|last_?(update|change|edit)_?(date|time)?|update_?(date|time)|mtime");

  Optional<SourceColumn> column(String columnName) {
    return columns.stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  String select(List<SourceColumn> wanted, @Nullable String condition) {
    String list = wanted.stream().map(SourceColumn::selected).collect(joining(", "));
    return "SELECT " + list + " FROM " + sql + (condition == null ? "" : " WHERE " + condition);
  }

  boolean hasReadableKey() {
    return !key.isEmpty() && key.stream().allMatch(part -> column(part).isPresent());
  }

  StreamInfo asStream(String streamName, boolean isLogged) {
    List<String> cursors =
        columns.stream().filter(SourceColumn::ordered).map(SourceColumn::name).toList();
    List<Mode> modes =
        new ArrayList<>(List.of(Mode.OVERWRITE, Mode.MIRROR, Mode.OVERWRITE_DEDUP, Mode.APPEND));
    if (!cursors.isEmpty()) {
      modes.addAll(List.of(Mode.INCREMENTAL, Mode.INCREMENTAL_DEDUP));
    }
    if (isLogged) {
      modes.add(Mode.LOG);
    }
    return new StreamInfo(
        streamName,
        columns.stream().map(SourceColumn::field).toList(),
        hasReadableKey() ? List.copyOf(key) : List.of(),
        List.copyOf(modes),
        cursors.stream().filter(TIME_OF_CHANGE.asMatchPredicate()).findFirst().orElse(null),
        estimatedRows,
        // One with neither is a view, which may be slow to work out.
        estimatedRows == null && key.isEmpty()
            ? Set.of(StreamInfo.Trait.LISTS_KEYS)
            : Set.of(StreamInfo.Trait.LISTS_KEYS, StreamInfo.Trait.LISTS_KEYS_CHEAPLY),
        cursors);
  }
}
