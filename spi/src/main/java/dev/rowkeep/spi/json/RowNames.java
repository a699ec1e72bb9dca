package dev.rowkeep.spi.json;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import dev.rowkeep.spi.json.RecordsPlace.Form;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the cells of records that come as lists: by a list of columns, or by their first row. */
final class RowNames {
  private static final List<String> NAME_FIELDS =
      List.of("name", "field", "key", "column", "title", "label", "text", "id");
  private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");
  private static final Pattern DATA =
      Pattern.compile("[-+(\\p{Sc} ]*\\d[-\\d.,:/+TZ%)\\p{Sc} ]*|\\S+@\\S+\\.\\w+|https?://.*");

  private RowNames() {}

  static String unnamed(int index) {
    return "column_" + (index + 1);
  }

  /**
   * @param described the lists in the document that may describe columns, the likeliest first
   * @param earlier the rows of an earlier page, whose header later ones need not repeat
   */
  static RecordsPlace name(
      String path,
      JsonSketch rows,
      List<JsonSketch> described,
      boolean mayHaveHeader,
      @Nullable RecordsPlace earlier) {
    int width = rows.items().stream().mapToInt(row -> row.items().size()).max().orElse(0);
    Optional<JsonSketch> columns =
        described.stream().filter(list -> list.items().size() == width).findFirst();
    columns =
        columns.or(() -> described.stream().filter(l -> l.items().size() > width).findFirst());
    if (columns.isEmpty() && !described.isEmpty()) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The JSON's rows have %d cells, but it describes %d columns."
              .formatted(width, described.get(0).items().size()),
          "Have the origin describe every column, or send each record as an object.");
    }
    List<String> top = names(rows.first());
    List<String> names;
    if (columns.isPresent()) {
      names = names(columns.get());
    } else if (earlier != null && earlier.form() == Form.ROWS) {
      names = earlier.columns();
    } else if (!rows.first().items().isEmpty()
        && rows.first().items().stream().allMatch(cell -> cell.is(Kind.OBJECT))) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The JSON has several lists of records within a list.",
          "Have the origin send one list of records.");
    } else {
      names = mayHaveHeader && startsWithHeader(rows) ? top : List.of();
    }
    boolean hasHeader = columns.isEmpty() && !names.isEmpty() && names.equals(top);
    return new RecordsPlace(path, Form.ROWS, rows, names, hasHeader, true);
  }

  static boolean describesColumns(JsonSketch list) {
    return !list.items().isEmpty() && !nameOf(list.items().get(list.items().size() - 1)).isEmpty();
  }

  private static String nameOf(JsonSketch column) {
    return Stream.concat(
            Stream.of(column),
            NAME_FIELDS.stream()
                .flatMap(
                    wanted ->
                        column.fields().keySet().stream()
                            .filter(name -> FieldNames.plain(name).matches("(column)?" + wanted))
                            .map(column::field)))
        .map(JsonSketch::text)
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse("");
  }

  private static List<String> names(JsonSketch list) {
    Set<String> names = new LinkedHashSet<>();
    for (JsonSketch column : list.items()) {
      String given = nameOf(column).isEmpty() ? unnamed(names.size()) : nameOf(column);
      String name = given;
      for (int copy = 2; !names.add(name); copy++) {
        name = given + " " + copy;
      }
    }
    return new ArrayList<>(names);
  }

  private static boolean startsWithHeader(JsonSketch rows) {
    List<JsonSketch> top = rows.items().get(0).items();
    for (int i = 0; i < top.size(); i++) {
      int column = i;
      List<String> below =
          rows.items().stream()
              .skip(1)
              .filter(row -> column < row.items().size())
              .map(row -> row.items().get(column).text())
              .toList();
      if (!couldBeName(top.get(i), below)) {
        return false;
      }
    }
    return top.stream().anyMatch(cell -> cell.is(Kind.TEXT) && !cell.text().isBlank());
  }

  private static boolean couldBeName(JsonSketch cell, List<String> below) {
    if (YEAR.matcher(cell.text()).matches()) {
      return below.isEmpty() || !below.stream().allMatch(text -> YEAR.matcher(text).matches());
    }
    return cell.is(Kind.NULL)
        || (cell.is(Kind.TEXT)
            && (cell.text().isBlank()
                || (!DATA.matcher(cell.text()).matches() && !below.contains(cell.text()))));
  }
}
