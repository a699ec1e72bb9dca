package dev.rowkeep.engine.manage.configfile;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.edit.Columns;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DateOrder;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user has chosen for a table's columns. A file knows a column by its header. */
final class ColumnChoices {
  /** Null keeps what is there. */
  public record Entry(
      @Nullable String name,
      @Nullable ColumnType type,
      @Nullable DateOrder dateOrder,
      @Nullable DecimalMark decimalMark,
      @Nullable Boolean visible) {
    static final Entry NONE = new Entry(null, null, null, null, null);

    /** Such an entry may outlive its column: the first release wrote them unasked. */
    boolean onlyReadsCells() {
      return name == null && type == null && visible == null;
    }
  }

  private final Table table;

  ColumnChoices(Table table) {
    this.table = table;
  }

  /** Null if there are no choices. */
  @Nullable Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Column column : sent(table.arranged())) {
      CellFormat format = column.format();
      Entry entry =
          new Entry(
              isNamedByUser(column) ? column.name() : null,
              format.userSet() ? format.type() : null,
              format.chosenDateOrder(),
              format.chosenDecimalMark(),
              column.look().visible() ? null : false);
      if (!entry.equals(Entry.NONE)) {
        entries.put(header(column), entry);
      }
    }
    return entries.isEmpty() ? null : entries;
  }

  /** Null while the columns stand in the order in which they first came. */
  @Nullable List<String> exportOrder() {
    List<Column> arranged = sent(table.arranged());
    List<Column> first = arranged.stream().sorted(Comparator.comparing(Column::number)).toList();
    return arranged.equals(first) ? null : arranged.stream().map(this::header).toList();
  }

  /** {@code reference} is the table as CONNECTION/STREAM. */
  List<Section.Step> plan(
      String reference, Map<String, @Nullable Entry> wanted, List<String> order, Columns columns) {
    List<Section.Step> steps = new ArrayList<>();
    // To move one column, an order names others too, which the source may have dropped since.
    List<Column> leading =
        order.stream().flatMap(header -> lookUp(header).stream()).distinct().toList();
    if (!sent(table.arranged()).stream()
        .limit(sent(leading).size())
        .toList()
        .equals(sent(leading))) {
      steps.add(
          new Section.Step(
              "Put the columns of %s in order".formatted(reference),
              () -> arrange(reference, leading, columns)));
    }
    wanted.forEach(
        (header, entry) -> {
          if (entry != null && entry.onlyReadsCells() && lookUp(header).isEmpty()) {
            return;
          }
          Column column = find(header);
          Entry change = entry == null ? Entry.NONE : difference(column, entry);
          if (!change.equals(Entry.NONE)) {
            Columns.Edit edit =
                Columns.Edit.NONE
                    .withName(change.name())
                    .withType(change.type())
                    .withDateOrder(change.dateOrder())
                    .withDecimalMark(change.decimalMark())
                    .withVisible(change.visible());
            steps.add(
                new Section.Step(
                    Stream.concat(
                            Stream.of(
                                "Change the column %s of %s"
                                    .formatted(Words.quote(header), reference)),
                            columns.foresee(table, column, edit).stream().map(Warning::message))
                        .collect(joining(": ")),
                    () -> columns.edit(reference, column.name(), edit)));
          }
        });
    return steps;
  }

  private void arrange(String reference, List<Column> leading, Columns columns) {
    List<Column> now = new ArrayList<>(table.arranged());
    for (int place = 0; place < leading.size(); place++) {
      Column column = leading.get(place);
      if (!now.get(place).equals(column)) {
        String after = place == 0 ? "" : leading.get(place - 1).name();
        columns.edit(reference, column.name(), Columns.Edit.NONE.withAfter(after));
        now.remove(column);
        now.add(place, column);
      }
    }
  }

  private static Entry difference(Column column, Entry wanted) {
    CellFormat format = column.format();
    return new Entry(
        column.name().equals(wanted.name()) ? null : wanted.name(),
        format.userSet() && format.type() == wanted.type() ? null : wanted.type(),
        format.chosenDateOrder() == wanted.dateOrder() ? null : wanted.dateOrder(),
        format.chosenDecimalMark() == wanted.decimalMark() ? null : wanted.decimalMark(),
        Objects.equals(column.look().visible(), wanted.visible()) ? null : wanted.visible());
  }

  /** Its SQL name stands in for a header that is blank or repeated. */
  private String header(Column column) {
    boolean tellsApart = !column.origin().isBlank() && headed(column.origin()).size() == 1;
    return tellsApart ? Names.trim(column.origin()) : column.sql();
  }

  /** A header that is blank, repeated or like a loading column's gets a made-up name. */
  private boolean isNamedByUser(Column column) {
    String header = Names.trim(column.origin());
    String madeUp =
        header.isEmpty()
            ? "Column \\d+"
            : Pattern.quote(
                Names.fold(header).startsWith(Loading.PREFIX) ? header.substring(1) : header);
    return !column.name().matches(madeUp + (headed(header).size() > 1 ? "(_\\d+)?" : ""));
  }

  private Column find(String header) {
    return lookUp(header).orElseGet(() -> table.column(header));
  }

  private Optional<Column> lookUp(String header) {
    List<Column> headed = headed(header);
    return headed.size() == 1
        ? Optional.of(headed.get(0))
        : table.columns().stream()
            .filter(column -> column.sql().equals(header))
            .findAny()
            .or(() -> ColumnLookup.byUsersName(table.columns(), header));
  }

  private List<Column> headed(String header) {
    String folded = Names.fold(header);
    return table.columns().stream()
        .filter(column -> Names.fold(column.origin()).equals(folded))
        .toList();
  }

  private static List<Column> sent(List<Column> columns) {
    return columns.stream().filter(column -> !column.isMissing()).toList();
  }
}
