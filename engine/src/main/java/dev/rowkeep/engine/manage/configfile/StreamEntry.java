package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.connection.StreamSettings;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Mode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A stream that is on, as a file has it. Null keeps what is there.
 *
 * @param order the headers of the columns that come first
 */
record StreamEntry(
    @Nullable Mode mode,
    @Nullable List<String> key,
    @Nullable String cursor,
    @Nullable Boolean guard,
    @Nullable String keyCheck,
    @Nullable List<String> exclude,
    @Nullable List<String> hash,
    @Nullable List<String> include,
    @Nullable Map<String, ColumnChoices.@Nullable Entry> columns,
    @Nullable List<String> order) {
  static final StreamEntry AS_IT_IS =
      new StreamEntry(null, null, null, null, null, null, null, null, null, null);

  static StreamEntry of(StreamChoice stream, @Nullable Table table) {
    ColumnChoices columns =
        new ColumnChoices(table == null ? Table.unborn(stream.id(), stream.table()) : table);
    StreamSettings settings = stream.choices().settings().withoutDefaults();
    return new StreamEntry(
        stream.mode(),
        stream.info().key().isEmpty() && !stream.keyInUse().isEmpty() ? stream.keyInUse() : null,
        stream.cursorInUse(),
        settings.guard(),
        stream.checksKeys() ? settings.keyCheck() : null,
        settings.exclude().isEmpty() ? null : settings.exclude(),
        settings.hash().isEmpty() ? null : settings.hash(),
        null,
        columns.export(),
        columns.exportOrder());
  }

  /** The edits that leave exactly these streams on, with those that are alike set together. */
  static List<StreamEdit> edits(Map<String, StreamEntry> wanted, List<StreamChoice> known) {
    Map<StreamEdit, List<String>> alike = new LinkedHashMap<>();
    wanted.forEach(
        (name, entry) ->
            alike
                .computeIfAbsent(entry.edit(), same -> new ArrayList<>())
                .add(StreamChoice.named(known, name).name()));
    Set<String> named = alike.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    List<String> off =
        known.stream()
            .filter(StreamChoice::on)
            .map(StreamChoice::name)
            .filter(name -> !named.contains(name))
            .toList();
    return alike.entrySet().stream()
        .map(each -> each.getKey().only(each.getValue()).withTurnOff(off))
        .toList();
  }

  private StreamEdit edit() {
    return StreamEdit.NONE
        .withMode(mode)
        .withKey(key)
        .withCursor(cursor)
        .withSettings(
            new StreamSettings(guard, keyCheck, orNone(exclude), orNone(hash), orNone(include)));
  }

  private static List<String> orNone(@Nullable List<String> columns) {
    return columns == null ? List.of() : columns;
  }

  boolean choosesColumns() {
    return columns != null || order != null;
  }
}
