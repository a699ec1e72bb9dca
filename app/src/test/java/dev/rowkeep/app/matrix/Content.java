package dev.rowkeep.app.matrix;

import dev.rowkeep.testkit.TableModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an origin holds. A cell is text, and null where it is empty. */
record Content(List<String> header, List<Map<String, String>> rows) {
  /** The header, then each row's cells in its order. */
  List<List<String>> lines() {
    List<List<String>> lines = new ArrayList<>(List.of(header));
    rows.forEach(row -> lines.add(header.stream().map(row::get).toList()));
    return lines;
  }

  static boolean isNumber(String column) {
    return column.equals(TableModel.KEY) || column.equals(TableModel.CURSOR);
  }

  /** Each row as an object with the header's columns, in its order. The cursor is a string. */
  List<Map<String, Object>> records() {
    List<Map<String, Object>> records = new ArrayList<>();
    for (Map<String, String> row : rows) {
      Map<String, Object> record = new LinkedHashMap<>();
      header.forEach(
          column ->
              record.put(
                  column,
                  column.equals(TableModel.KEY) ? Long.valueOf(row.get(column)) : row.get(column)));
      records.add(record);
    }
    return records;
  }
}
