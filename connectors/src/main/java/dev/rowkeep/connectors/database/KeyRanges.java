package dev.rowkeep.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ColumnType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of a table into ranges of the first column of its primary key. */
record KeyRanges(
    Database database, java.sql.Connection connection, SourceTable table, long rowsEach) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  /** What databases disagree on how to write in a constant. */
  private static final Pattern UNSAFE = Pattern.compile("[\\\\\\x00]");

  /** Conditions that each of the rows which meet {@code wanted} meets exactly one of. */
  List<String> conditions(@Nullable String wanted) throws SQLException {
    String start = wanted == null ? "1 = 1" : "(" + wanted + ")";
    Optional<SourceColumn> first = table.key().stream().findFirst().flatMap(table::column);
    if (first.filter(KeyRanges::isRangeable).isEmpty() || (wanted != null && areFew(wanted))) {
      return List.of(start);
    }
    SourceColumn key = first.orElseThrow();
    List<String> ranges = new ArrayList<>();
    String lower = null;
    for (String upper = next(key, start, null); upper != null; upper = next(key, start, lower)) {
      ranges.add(
          lower == null
              ? "%1$s AND (%2$s < %3$s OR %2$s IS NULL)".formatted(start, key.sql(), upper)
              : "%1$s AND %2$s >= %3$s AND %2$s < %4$s".formatted(start, key.sql(), lower, upper));
      lower = upper;
    }
    ranges.add(lower == null ? start : "%s AND %s >= %s".formatted(start, key.sql(), lower));
    return ranges;
  }

  /** Counting can use the cursor's index, where walking the key would pass every row. */
  private boolean areFew(String wanted) throws SQLException {
    String count = "SELECT count(*) FROM %s WHERE %s".formatted(table.sql(), wanted);
    return Long.parseLong(requireNonNull(Statements.first(connection, count, Cells.TEXT)))
        <= rowsEach;
  }

  /** The next bound as a constant; null if the rest is to be one range. */
  private @Nullable String next(SourceColumn key, String wanted, @Nullable String last)
      throws SQLException {
    String rest = wanted + " AND " + key.sql() + (last == null ? " IS NOT NULL" : " > " + last);
    String value =
        Statements.first(
            connection,
            "%s ORDER BY %s.%s %s"
                .formatted(
                    table.select(List.of(key), rest),
                    table.sql(),
                    key.sql(),
                    database.oneRowAfter(last == null ? rowsEach : rowsEach - 1)),
            key.reader());
    if (value == null || UNSAFE.matcher(value).find()) {
      return null;
    }
    boolean isNumber = key.type() != ColumnType.TEXT && NUMBER.matcher(value).matches();
    String constant = isNumber ? value : Statements.quote(value, "'");
    return constant.equals(last) ? null : constant;
  }

  /** Values of other types do not come back from their text exactly in every database. */
  private static boolean isRangeable(SourceColumn key) {
    ColumnType type = key.type();
    return type == ColumnType.INTEGER || type == ColumnType.DECIMAL || type == ColumnType.TEXT;
  }
}
