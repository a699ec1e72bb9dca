package dev.rowkeep.connectors.database;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a column was rewritten to the type that it had, which leaves its definition and every
 * cursor as they were. The table then has new files and the column a new version. Either alone is
 * everyday upkeep. It is saved as the last line of a cursor's state.
 *
 * @param columns the version of each column's entry in the catalogue, by its number
 */
record StorageMark(long table, long files, Map<Integer, Long> columns) {
  private static final Pattern LINE = Pattern.compile("\nstorage (\\d+) (\\d+) ([\\d=,]+)\\z");

  static Optional<StorageMark> in(String state) {
    Matcher line = LINE.matcher(state);
    if (!line.find()) {
      return Optional.empty();
    }
    Map<Integer, Long> columns = new TreeMap<>();
    for (String column : List.of(line.group(3).split(",", -1))) {
      String[] parts = column.split("=", 2);
      columns.put(Integer.valueOf(parts[0]), Long.valueOf(parts[1]));
    }
    return Optional.of(
        new StorageMark(Long.parseLong(line.group(1)), Long.parseLong(line.group(2)), columns));
  }

  static @Nullable String takenOff(@Nullable String state) {
    return state == null ? null : LINE.matcher(state).replaceFirst("");
  }

  String putOn(@Nullable String state) {
    String versions =
        columns.entrySet().stream().map(Object::toString).collect(Collectors.joining(","));
    return state + "\nstorage " + table + " " + files + " " + versions;
  }

  boolean showsRewriteSince(StorageMark earlier) {
    return table == earlier.table
        && files != earlier.files
        && !columns.entrySet().containsAll(earlier.columns.entrySet());
  }
}
