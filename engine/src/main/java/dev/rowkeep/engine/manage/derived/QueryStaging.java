package dev.rowkeep.engine.manage.derived;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.derived.ColumnTrace.Use;
import dev.rowkeep.engine.read.DuckDbCells;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.MissingInputs;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a query into the stage. Its rows never leave DuckDB. */
final class QueryStaging {
  private static final long MOST_ROWS = 20_000_000;
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(\\d+, ?(\\d+)\\)");

  private final Lineage lineage;
  private final String text;
  private final WorkArea work;
  private final TextTable table;
  private @Nullable ColumnTrace trace;
  private @Nullable OddSpellings spellings;

  QueryStaging(Lineage lineage, String text, WorkArea work, TextTable table) {
    this.lineage = lineage;
    this.text = text;
    this.work = work;
    this.table = table;
  }

  Staged run() {
    List<Slot> columns =
        lineage.sandbox().fill(work, table.name(), MOST_ROWS, this::lookAtInputs, this::cells);
    long rows = table.adopt(columns.size());
    requireNonNull(spellings).restore(table.name(), columns.stream().map(this::copies).toList());

    List<Field> fields = new ArrayList<>();
    Map<Integer, CellFormat> formats = new HashMap<>();
    Map<String, Display> displays = new HashMap<>();
    for (Slot column : columns) {
      int place = fields.size();
      Optional<Use> copied = copies(column).stream().findFirst();
      CellFormat format =
          copied
              .map(use -> use.column().format().handedOn())
              .orElseGet(() -> CellFormat.plain(DuckDbCells.typeOf(column.type())));
      fields.add(new Field(column.name(), format.type()));
      formats.put(place, format);
      copied
          .map(use -> use.column().display())
          .filter(display -> !display.varies())
          .ifPresent(display -> displays.put("c" + place, display));
    }
    return Staged.computed(fields, rows, formats, displays, missingInputs(columns));
  }

  /** In the snapshot that the query reads. */
  private String lookAtInputs(Sql sql) {
    TableQuery query = lineage.query(sql, text);
    query.requireInputs();
    trace = query.trace();
    spellings = new OddSpellings(work, sql, trace);
    return text;
  }

  private String cells(List<Slot> columns) {
    StringJoiner cells = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Slot column = columns.get(i);
      String value = Sql.name(column.name());
      ColumnType type = DuckDbCells.typeOf(column.type());
      String cell =
          copies(column).stream()
              .findFirst()
              .map(use -> use.column().format())
              .map(format -> format.print("CAST(%s AS %s)".formatted(value, format.storedType())))
              .orElseGet(() -> DuckDbCells.text(value, type));
      cells.add("CAST(%s AS VARCHAR) AS c%d".formatted(cell, i));
    }
    return cells.toString();
  }

  /** Those that are written alike; none if a view or a union has given the column another type. */
  private List<Use> copies(Slot column) {
    List<Use> copies =
        requireNonNull(trace).output(column.name()).copies().stream()
            .filter(use -> holds(use.column().format(), column.type()))
            .toList();
    return copies.stream()
        .filter(use -> use.column().format().storesLike(copies.get(0).column().format()))
        .toList();
  }

  /** PostgreSQL's decimals have no fixed size, so they come with the widest. */
  private static boolean holds(CellFormat format, String type) {
    Matcher decimal = DECIMAL.matcher(type);
    return decimal.matches()
        ? format.type() == ColumnType.DECIMAL
            && Integer.parseInt(decimal.group(1)) <= format.scale()
        : format.storedType().equals(type.replace(" WITH TIME ZONE", "TZ"));
  }

  private List<Warning> missingInputs(List<Slot> columns) {
    ColumnTrace traced = requireNonNull(trace);
    Optional<String> choosing = frozenAmong(traced.choosing());
    if (choosing.isPresent()) {
      return List.of(MissingInputs.ofRows(choosing.get()));
    }
    return columns.stream()
        .map(Slot::name)
        .flatMap(
            name ->
                frozenAmong(traced.output(name).sources()).stream()
                    .map(frozen -> MissingInputs.ofColumn(name, frozen)))
        .toList();
  }

  private static Optional<String> frozenAmong(Collection<Use> uses) {
    return uses.stream()
        .filter(use -> use.input().isFrozen(use.column()))
        .map(
            use ->
                "%s of %s"
                    .formatted(
                        Words.quote(use.column().name()), Words.quote(use.input().reference())))
        .findFirst();
  }
}
