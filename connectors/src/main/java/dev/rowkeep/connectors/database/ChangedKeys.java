package dev.rowkeep.connectors.database;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The keys that one pass over a log found changed, by {@link SourceTable#sql()}. A key has a cell
 * for each part of {@link SourceTable#key()}, spelled as a read spells it. Each {@code at} is where
 * the change's transaction is in the log: a table whose position is after that has it already.
 */
final class ChangedKeys {
  private static final long MOST_BYTES = 96L << 20;
  private static final int BYTES_PER_KEY = 64;
  private static final int BYTES_PER_CELL = 44;

  /** Looking up more than this share of a table's rows costs more than reading them all. */
  private static final int SHARE_WORTH_LOOKING_UP = 3;

  private static final int ALWAYS_LOOKED_UP = 50_000;

  private final Map<String, Tracked> tables = new HashMap<>();
  private long bytes;

  private static final class Tracked {
    /** Whether each was deleted at some point. */
    final Map<List<String>, Boolean> keys = new LinkedHashMap<>();

    final LogPosition from;
    final long mostKeys;
    long bytes;

    Tracked(LogPosition from, long mostKeys) {
      this.from = from;
      this.mostKeys = mostKeys;
    }
  }

  void track(SourceTable table, LogPosition from) {
    Long rows = table.estimatedRows();
    long share = rows == null ? Long.MAX_VALUE : rows / SHARE_WORTH_LOOKING_UP;
    tables.put(table.sql(), new Tracked(from, Math.max(ALWAYS_LOOKED_UP, share)));
  }

  /** Whether a change is worth decoding. */
  boolean wants(String table, LogPosition at) {
    Tracked tracked = tables.get(table);
    return tracked != null && !tracked.from.isAfter(at);
  }

  void written(String table, List<String> key, LogPosition at) {
    add(table, key, at, false);
  }

  /** Also for the old key of a row whose key changed. */
  void deleted(String table, List<String> key, LogPosition at) {
    add(table, key, at, true);
  }

  /** Rows changed, and the log does not say which. The table is read whole. */
  void unclear(String table, LogPosition at) {
    if (wants(table, at)) {
      forget(table);
    }
  }

  /** Whether every table will be read whole, whatever more the log says. */
  boolean wantsNothing() {
    return tables.isEmpty();
  }

  /** Each changed key, and whether it may be gone; empty if the table must be read whole. */
  Optional<Map<List<String>, Boolean>> take(String table) {
    return Optional.ofNullable(tables.remove(table)).map(tracked -> tracked.keys);
  }

  private void add(String table, List<String> key, LogPosition at, boolean isDeleted) {
    Tracked tracked = tables.get(table);
    if (tracked == null || tracked.from.isAfter(at)) {
      return;
    }
    if ((isDeleted ? tracked.keys.put(key, true) : tracked.keys.putIfAbsent(key, false)) != null) {
      return;
    }
    long size = BYTES_PER_KEY;
    for (String cell : key) {
      size += BYTES_PER_CELL + cell.length();
    }
    tracked.bytes += size;
    bytes += size;
    if (tracked.keys.size() > tracked.mostKeys || bytes > MOST_BYTES) {
      forget(table);
    }
  }

  private void forget(String table) {
    Tracked tracked = tables.remove(table);
    bytes -= tracked == null ? 0 : tracked.bytes;
  }
}
