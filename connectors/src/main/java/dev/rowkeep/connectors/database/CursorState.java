package dev.rowkeep.connectors.database;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where incremental reads of a table stand.
 *
 * @param column the cursor's type and name; a state for another cursor is void
 * @param from where the next read starts; null for the very start
 * @param next where reads may start once the {@code awaited} transactions have ended
 * @param after during a read in steps, the highest value read so far
 * @param rowsDone about how many rows those steps held
 */
record CursorState(
    String column,
    @Nullable String from,
    @Nullable String next,
    Set<String> awaited,
    @Nullable String after,
    long rowsDone) {

  static CursorState parse(@Nullable String saved, SourceColumn cursor) {
    String column = cursor.type() + " " + cursor.name();
    String[] parts = saved == null ? new String[0] : saved.split("\\|", 6);
    if (parts.length < 6 || !parts[5].equals(column)) {
      return new CursorState(column, null, null, Set.of(), null, 0);
    }
    return new CursorState(
        column,
        orNull(parts[0]),
        orNull(parts[1]),
        parts[2].isEmpty() ? Set.of() : Set.of(parts[2].split(",")),
        orNull(parts[3]),
        Long.parseLong(parts[4]));
  }

  /**
   * The state after a read that reached {@code mark}. An open transaction may yet commit rows with
   * any cursor value, so the mark counts only once a read has seen that transaction's end.
   */
  CursorState advancedTo(@Nullable String mark, Set<String> openWriters) {
    if (openWriters.isEmpty()) {
      return new CursorState(column, mark, null, Set.of(), null, 0);
    }
    if (!Collections.disjoint(awaited, openWriters)) {
      return this;
    }
    return new CursorState(column, awaited.isEmpty() ? from : next, mark, openWriters, null, 0);
  }

  CursorState steppedTo(@Nullable String value, long rows) {
    return new CursorState(column, from, next, awaited, value, rows);
  }

  String save() {
    return String.join(
        "|",
        Objects.toString(from, ""),
        Objects.toString(next, ""),
        String.join(",", new TreeSet<>(awaited)),
        Objects.toString(after, ""),
        Long.toString(rowsDone),
        column);
  }

  private static @Nullable String orNull(String part) {
    return part.isEmpty() ? null : part;
  }
}
