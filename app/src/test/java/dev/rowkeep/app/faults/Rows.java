package dev.rowkeep.app.faults;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One state of a table in the soak's model. */
record Rows(List<Row> live, List<Row> orphans, long nextId) {
  static final Rows NONE = new Rows(List.of(), List.of(), 1);

  /** {@code cells} is a line of CSV without quotes, whose first cell is the key. */
  record Row(long id, String cells) {
    String key() {
      return keyOf(cells);
    }
  }

  static String keyOf(String cells) {
    return cells.substring(0, cells.indexOf(','));
  }

  Rows mirroring(List<String> sent) {
    Map<String, Row> known = new HashMap<>();
    Stream.concat(live.stream(), orphans.stream()).forEach(row -> known.put(row.key(), row));
    List<Row> rows = new ArrayList<>();
    long next = nextId;
    for (String cells : sent) {
      Row old = known.remove(keyOf(cells));
      rows.add(new Row(old == null ? next++ : old.id(), cells));
    }
    return new Rows(
        rows, known.values().stream().sorted(Comparator.comparing(Row::id)).toList(), next);
  }

  Rows appending(List<String> sent) {
    List<Row> rows = new ArrayList<>(live);
    long next = nextId;
    for (String cells : sent) {
      rows.add(new Row(next++, cells));
    }
    return new Rows(rows, orphans, next);
  }

  Rows replacing(Row old, List<Row> noneOrOne) {
    return new Rows(
        live.stream()
            .flatMap(row -> row.equals(old) ? noneOrOne.stream() : Stream.of(row))
            .toList(),
        orphans,
        nextId);
  }

  List<String> cells() {
    return live.stream().map(Row::cells).toList();
  }

  /** Live rows in their order and then orphans by id, each with its id. */
  List<Row> all() {
    return Stream.concat(
            live.stream(), orphans.stream().map(row -> new Row(-row.id(), row.cells())))
        .toList();
  }

  /** Reads an export with _rk_id and _rk_orphaned, to compare with {@link #all}. */
  static List<Row> exported(String csv) {
    List<Row> live = new ArrayList<>();
    List<Row> orphans = new ArrayList<>();
    for (String line : csv.lines().skip(1).toList()) {
      int flag = line.lastIndexOf(',');
      int id = line.lastIndexOf(',', flag - 1);
      (line.endsWith("true") ? orphans : live)
          .add(new Row(Long.parseLong(line.substring(id + 1, flag)), line.substring(0, id)));
    }
    orphans.sort(Comparator.comparing(Row::id));
    return new Rows(live, orphans, 0).all();
  }
}
