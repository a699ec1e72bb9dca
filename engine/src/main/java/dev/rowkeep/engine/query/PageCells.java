package dev.rowkeep.engine.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a few rows and prints their cells. Planning the query takes longer than running it, so
 * columns that print alike share one expression, and odd spellings are looked up here.
 */
final class PageCells {
  private static final String VALUE = Loading.PREFIX + "value";

  private final WorkArea work;
  private final Table table;
  private final RowsQuery.Extra extra;
  private final List<Slot> slots = new ArrayList<>();
  private final List<String> fetched = new ArrayList<>();
  private final List<Source> extras = new ArrayList<>();
  private final List<Shown> shown = new ArrayList<>();

  /** The names of the slots that are printed in each way. */
  private final Map<Printing, List<String>> groups = new LinkedHashMap<>();

  /** {@code sql} prints {@link #VALUE}, and is empty for text. */
  private record Printing(String type, String sql) {}

  /** Where a printed text is found. */
  private record Source(Printing group, int index) {}

  /** {@code value} and {@code display} are null where they are the text. */
  private record Shown(
      Column column, Source text, @Nullable Source value, @Nullable Source display) {}

  PageCells(WorkArea work, Table table, List<TypedColumn> readings, RowsQuery.Extra extra) {
    this.work = work;
    this.table = table;
    this.extra = extra;
    List.of(Loading.ID, Loading.ORPHANED, Loading.SPELLING).forEach(this::fetch);
    for (String value : extra.values()) {
      extras.add(asItIs(compute("coalesce(CAST(%s AS VARCHAR), '')".formatted(value), "VARCHAR")));
    }
    readings.forEach(this::show);
  }

  /** The rows with these ids that exist, in the order given. Past so much text, it refuses. */
  List<Grid.Row> rows(List<Long> ids, long mostCharacters) {
    // DuckDB finds the rows twice as fast through a join as through a list of constants.
    String rows =
        work.borrow(
            "SELECT %s FROM %s %s %s WHERE %3$s._rk_id IN (SELECT unnest(ARRAY[%s]))"
                .formatted(
                    String.join(", ", fetched),
                    table.raw(),
                    Filter.ROW,
                    extra.join(),
                    ids.stream().map(String::valueOf).collect(joining(", "))),
            slots);
    StringJoiner printed = new StringJoiner(", ").add("_rk_id, _rk_orphaned, _rk_spelling");
    groups.forEach(
        (printing, names) ->
            printed.add(
                printing.sql().isEmpty()
                    ? String.join(", ", names)
                    : "list_transform([%s], lambda %s: %s)"
                        .formatted(String.join(", ", names), VALUE, printing.sql())));
    Map<Long, Grid.Row> byId = new HashMap<>();
    AtomicLong characters = new AtomicLong();
    work.sql()
        .each(
            "SELECT %s FROM %s".formatted(printed, rows),
            found -> {
              Grid.Row row = read(found);
              row.cells().forEach(cell -> characters.addAndGet(cell.text().length()));
              if (characters.get() > mostCharacters) {
                throw tooLarge(mostCharacters);
              }
              byId.put(row.id(), row);
            });
    return ids.stream().map(byId::get).filter(Objects::nonNull).toList();
  }

  private void show(TypedColumn reading) {
    Column column = reading.column();
    Slot stored = fetch(column.slot());
    Source text =
        column.format().holdsText() ? asItIs(stored) : print(stored, column.format().print(VALUE));
    Source value = null;
    if (!reading.format().holdsText()) {
      CellFormat format = reading.valueFormat();
      Slot typed =
          reading.isConverted()
              ? compute(reading.value(work.dialect()), format.storedType())
              : stored;
      value =
          print(
              typed,
              extra.isForEyes() ? "CAST((%s) AS VARCHAR)".formatted(VALUE) : format.plain(VALUE));
    }
    String display = reading.shown(work.dialect());
    shown.add(
        new Shown(
            column, text, value, display == null ? null : asItIs(compute(display, "VARCHAR"))));
  }

  private Slot fetch(Slot stored) {
    slots.add(stored);
    fetched.add(Filter.ROW + "." + Sql.name(stored.name()));
    return stored;
  }

  private Slot compute(String storeSql, String type) {
    Slot slot = new Slot(Loading.PREFIX + slots.size(), type);
    slots.add(slot);
    fetched.add(storeSql);
    return slot;
  }

  private Source asItIs(Slot text) {
    return print(text, "");
  }

  private Source print(Slot slot, String sql) {
    Printing printing = new Printing(slot.type(), sql);
    List<String> names = groups.computeIfAbsent(printing, absent -> new ArrayList<>());
    String name = Sql.name(slot.name());
    if (names.isEmpty() || !names.get(names.size() - 1).equals(name)) {
      names.add(name);
    }
    return new Source(printing, names.size() - 1);
  }

  private Grid.Row read(ResultSet row) throws SQLException {
    Map<Printing, @Nullable Object[]> printed = new HashMap<>();
    int at = 4;
    for (Map.Entry<Printing, List<String>> group : groups.entrySet()) {
      @Nullable Object[] texts = new Object[group.getValue().size()];
      if (group.getKey().sql().isEmpty()) {
        for (int i = 0; i < texts.length; i++) {
          texts[i] = row.getString(at++);
        }
      } else {
        texts = (Object[]) row.getArray(at++).getArray();
      }
      printed.put(group.getKey(), texts);
    }
    String spelling = row.getString(3);
    JsonNode odd =
        spelling == null ? MissingNode.getInstance() : Json.read(spelling, JsonNode.class);
    List<Grid.Cell> cells = new ArrayList<>();
    for (Shown each : shown) {
      String spelled = odd.path(each.column().sql()).textValue();
      String text = spelled == null ? find(printed, each.text()) : spelled;
      Source value = each.value();
      String display = each.display() == null ? text : find(printed, each.display());
      cells.add(
          new Grid.Cell(
              Objects.requireNonNullElse(text, ""),
              value == null ? text : find(printed, value),
              Objects.requireNonNullElse(display, "")));
    }
    return new Grid.Row(
        row.getLong(1),
        row.getBoolean(2),
        cells,
        extras.stream().map(source -> requireNonNull(find(printed, source))).toList());
  }

  private static @Nullable String find(Map<Printing, @Nullable Object[]> printed, Source source) {
    return (String) requireNonNull(printed.get(source.group()))[source.index()];
  }

  private static RowkeepException tooLarge(long mostCharacters) {
    return new RowkeepException(
        ErrorCode.TOO_LARGE,
        "These rows hold more than the %s that fit on a page."
            .formatted(Words.count(mostCharacters, "character")),
        "Ask for fewer at a time, for example with size=5 in the address.");
  }
}
