package dev.rowkeep.connectors.database;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The keys that one pass over a log found changed, by {@link SourceTable#sql()}. A key has a cell
 * for each part of {@link SourceTable#key()}, spelled as a read spells it. Each {@code at} is where
 * the change's transaction is in the log: a table whose position is after that has it already.
 */
final class ChangedKeys {
  private static final long MOST_CHARACTERS = 16L << 20;

  /** Looking up more than this share of a table's rows costs more than reading them all. */
  private static final int SHARE_WORTH_LOOKING_UP = 3;

  private static final int ALWAYS_LOOKED_UP = 50_000;

  private final Map<String, OfTable> tables = new HashMap<>();
  private long characters;

  /** A key may be among both, and the order of its changes is not kept. */
  record OfTable(PackedKeys written, PackedKeys deleted, LogPosition from, long mostKeys) {
    int size() {
      return written.size() + deleted.size();
    }
  }

  void track(SourceTable table, LogPosition from) {
    Long rows = table.estimatedRows();
    long share = rows == null ? Long.MAX_VALUE : rows / SHARE_WORTH_LOOKING_UP;
    int parts = table.key().size();
    tables.put(
        table.sql(),
        new OfTable(
            new PackedKeys(parts), new PackedKeys(parts), from, Math.max(ALWAYS_LOOKED_UP, share)));
  }

  /** Whether a change is worth decoding. */
  boolean wants(String table, LogPosition at) {
    OfTable keys = tables.get(table);
    return keys != null && !keys.from().isAfter(at);
  }

  void written(String table, List<String> key, LogPosition at) {
    add(table, key, at, OfTable::written);
  }

  /** Also for the old key of a row whose key changed. */
  void deleted(String table, List<String> key, LogPosition at) {
    add(table, key, at, OfTable::deleted);
  }

  /** Rows changed, and the log does not say which. The table is read whole. */
  void unclear(String table, LogPosition at) {
    if (wants(table, at)) {
      take(table);
    }
  }

  /** Whether every table will be read whole, whatever more the log says. */
  boolean wantsNothing() {
    return tables.isEmpty();
  }

  /** Empty if the table must be read whole, as it must from then on. */
  Optional<OfTable> take(String table) {
    Optional<OfTable> taken = Optional.ofNullable(tables.remove(table));
    taken.ifPresent(
        keys -> characters -= keys.written().characters() + keys.deleted().characters());
    return taken;
  }

  private void add(
      String table, List<String> key, LogPosition at, Function<OfTable, PackedKeys> kind) {
    OfTable keys = tables.get(table);
    if (keys == null || keys.from().isAfter(at)) {
      return;
    }
    PackedKeys packed = kind.apply(keys);
    characters -= packed.characters();
    packed.add(key);
    characters += packed.characters();
    if (keys.size() > keys.mostKeys() || characters > MOST_CHARACTERS) {
      take(table);
    }
  }
}
