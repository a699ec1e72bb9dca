package dev.rowkeep.engine.sync.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.JsonNul;
import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Settles column types on rows held as text, and turns such rows into rows to store. */
public final class TypedRows {
  private final List<Column> columns = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final String selectList;

  /**
   * @param rows a relation with the loading columns and a {@link Column#textName()} per column
   * @param declared the origin's type for a column, if it has one
   */
  private TypedRows(
      Queries sql,
      boolean holdsNul,
      String rows,
      List<Column> unsettled,
      Function<Column, Optional<ColumnType>> declared,
      @Nullable DecimalMark usualMark) {
    List<TypeFinder.Candidate> candidates =
        unsettled.stream()
            .map(
                c ->
                    new TypeFinder.Candidate(
                        c.name(), c.textName(), c.format(), declared.apply(c).orElse(null)))
            .toList();
    List<TypeFinder.Typing> typings = TypeFinder.settle(sql, rows, candidates, usualMark);
    for (int i = 0; i < typings.size(); i++) {
      columns.add(unsettled.get(i).withFormat(typings.get(i).format()));
    }
    Set<Integer> withNul = holdsNul ? Set.of() : findNul(sql, rows, columns);
    StringJoiner list = new StringJoiner(", ");
    List<String> spellings = new ArrayList<>();
    for (int i = 0; i < typings.size(); i++) {
      TypeFinder.Typing typing = typings.get(i);
      Column column = columns.get(i);
      warnings.addAll(typing.warnings());
      String value = typing.value();
      String spelling = typing.spelling();
      if (withNul.contains(column.number())) {
        value = withoutNul(column.slot(), value);
        spelling =
            "CASE WHEN contains(%1$s, chr(0)) THEN %1$s ELSE %2$s END"
                .formatted(column.textName(), spelling);
      }
      list.add(
          "CAST(%s AS %s) AS %s"
              .formatted(value, column.format().storedType(), Sql.name(column.sql())));
      if (spelling != null) {
        spellings.add(jsonMember(column.sql(), spelling));
      }
    }
    for (Slot slot : Loading.ALL) {
      list.add(
          slot.equals(Loading.SPELLING)
              ? "nullif(%s, '{}') AS _rk_spelling".formatted(jsonObject(spellings))
              : slot.name());
    }
    selectList = list.toString();
  }

  /** For the rows of a read. {@code holdsNul} is as in {@link Dialect#holdsNul()}. */
  public static TypedRows ofRead(Queries sql, boolean holdsNul, String rows, Shape shape) {
    return new TypedRows(
        sql,
        holdsNul,
        rows,
        shape.columns(),
        column -> Optional.ofNullable(shape.declaredType(column)),
        shape.usualDecimalMark());
  }

  /** For rows that come from the store, where no origin says anything new about types. */
  public static TypedRows keepingTypes(WorkArea work, String rows, List<Column> columns) {
    return new TypedRows(
        work.sql(),
        work.dialect().holdsNul(),
        rows,
        columns,
        column -> Optional.ofNullable(column.format().declared()),
        null);
  }

  public List<Column> columns() {
    return columns;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  /** Whether the rows already in a table are still right under the settled types. */
  public boolean suits(Table table) {
    Map<Integer, CellFormat> formats = new HashMap<>();
    columns.forEach(column -> formats.put(column.number(), column.format()));
    return table.columns().stream()
        .allMatch(column -> keeps(requireNonNull(formats.get(column.number())), column.format()));
  }

  /** Cells that were text for want of a notation are to be typed once the origin gives it. */
  private static boolean keeps(CellFormat now, CellFormat stored) {
    return now.storesLike(stored)
        && !(stored.progress() == CellFormat.Progress.AMBIGUOUS
            && now.progress() == CellFormat.Progress.UNDECIDED);
  }

  /** A query giving {@link Table#slots()} for some of the rows that the types were settled on. */
  public String from(String rows) {
    return "SELECT %s FROM %s".formatted(selectList, rows);
  }

  /** SQL for a JSON object's member, which is NULL when the text is. */
  public static String jsonMember(Object name, String text) {
    return "%s || CAST(to_json(%s) AS VARCHAR)".formatted(Sql.text("\"" + name + "\":"), text);
  }

  public static String jsonObject(List<String> members) {
    return members.isEmpty()
        ? "'{}'"
        : "concat('{', concat_ws(',', %s), '}')".formatted(String.join(", ", members));
  }

  /** Where the store has no NUL character, U+FFFD stands in for it and the spelling keeps it. */
  public static String storable(Dialect dialect, Slot slot, String value) {
    return dialect.holdsNul() ? value : withoutNul(slot, value);
  }

  private static String withoutNul(Slot slot, String value) {
    return slot.type().equals("VARCHAR")
        ? "replace(%s, chr(0), chr(65533))".formatted(value)
        : value;
  }

  private static String hasNul(Column column) {
    String text = column.textName();
    return "contains(%s, chr(0))".formatted(text)
        + (column.format().type() == ColumnType.JSON ? " OR " + JsonNul.isIn(text) : "");
  }

  private Set<Integer> findNul(Queries sql, String rows, List<Column> all) {
    Set<Integer> found = new HashSet<>();
    String counts = all.stream().map(c -> ", count_if(%s)".formatted(hasNul(c))).collect(joining());
    sql.each(
        "SELECT count(*)%s FROM %s".formatted(counts, rows),
        row -> {
          for (int i = 0; i < all.size(); i++) {
            long cells = row.getLong(i + 2);
            if (cells > 0) {
              found.add(all.get(i).number());
              warnings.add(
                  new Warning(
                      "nul-character",
                      "%s in %s had a NUL character, which this store cannot hold; SQL shows U+FFFD in its place."
                          .formatted(Words.count(cells, "cell"), Words.quote(all.get(i).name()))));
            }
          }
        });
    return found;
  }
}
