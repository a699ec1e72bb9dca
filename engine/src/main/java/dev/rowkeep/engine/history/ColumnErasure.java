package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.RowWrites;
import dev.rowkeep.engine.store.Stamp;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.TableWriter;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.plan.RenameHint;
import dev.rowkeep.engine.sync.plan.StoredRows;
import dev.rowkeep.spi.ColumnType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drops or replaces columns' cells in the rows, the before-images and the earlier records. */
final class ColumnErasure {
  private static final CellFormat PLAIN_TEXT =
      new CellFormat(
          ColumnType.TEXT, false, null, CellFormat.Progress.DECIDED, null, null, 0, 0, "", "");

  private final WorkArea work;
  private final TableRef target;
  private final Table before;
  private final List<Column> columns;
  private final @Nullable UnaryOperator<String> replacement;
  private final Set<Integer> numbers;

  /** With no {@code replacement} the columns go. */
  ColumnErasure(
      WorkArea work,
      TableRef target,
      List<Column> columns,
      @Nullable UnaryOperator<String> replacement) {
    this.work = work;
    this.target = target;
    this.before = target.table();
    this.columns = columns;
    this.replacement = replacement;
    this.numbers = work.snapshot(this::numbersEverUsed);
  }

  /** Works out all that is to be written, and gives the writes. */
  Consumer<Sql> prepare(List<Attachment> attachments, Stamp stamp) {
    Table after = erased(before).rewritten().nextVersion();
    String images = "rowkeep.row_history WHERE cells IS NOT NULL AND table_id = " + before.id();
    work.sql()
        .run(
            "CREATE TEMP TABLE images AS FROM "
                + work.borrow(
                    "SELECT %s FROM %s".formatted(Slot.names(RowWrites.BEFORE_IMAGE), images),
                    RowWrites.BEFORE_IMAGE));
    RowWrites writes = new RowWrites(null, null, null, List.of(markRows(after)), null);
    return sql -> {
      String cells = work.lend(formerCells(), List.of(Loading.ID, new Slot("cell", "VARCHAR")));
      attachments.forEach(each -> each.eraseColumn(sql, before, numbers, cells));
      sql.run("DELETE FROM " + images);
      work.insert("rowkeep.row_history", erasedImages(), RowWrites.BEFORE_IMAGE);
      new TableWriter(work, sql).write(before, after, writes, stamp);
      TableRecords.changeEarlier(sql, before.id(), this::erased);
      columns.forEach(column -> RenameHint.forget(sql, before.id(), column.number()));
    };
  }

  /** A repair or an undo leaves cells of the same header in the past under another number. */
  private Set<Integer> numbersEverUsed(Sql sql) {
    Map<Integer, Set<String>> headers = new HashMap<>();
    Consumer<Table> note =
        table ->
            table.columns().stream()
                .filter(each -> !each.origin().isBlank())
                .forEach(
                    each ->
                        headers
                            .computeIfAbsent(each.number(), number -> new HashSet<>())
                            .add(Names.fold(each.origin())));
    note.accept(before);
    TableRecords.eachEarlier(sql, before.id(), (version, table) -> note.accept(table));
    Set<String> own = new HashSet<>();
    Set<Integer> found = new TreeSet<>();
    for (Column column : columns) {
      own.addAll(headers.getOrDefault(column.number(), Set.of()));
      found.add(column.number());
    }
    headers.forEach(
        (number, had) -> {
          if (before.findColumn(number).isEmpty() && !Collections.disjoint(had, own)) {
            found.add(number);
          }
        });
    return found;
  }

  private Table erased(Table table) {
    List<Column> left = new ArrayList<>();
    for (Column each : table.columns()) {
      if (!numbers.contains(each.number())) {
        left.add(each);
      } else if (replacement != null) {
        left.add(each.withFormat(PLAIN_TEXT).withDisplay(null));
      }
    }
    Table.Identity was = table.identity();
    boolean losesKey = replacement == null && !Collections.disjoint(was.key(), numbers);
    return table
        .withColumns(left)
        .withRows(losesKey ? new Table.Identity(was.mode(), List.of()) : was, table.tally());
  }

  /** Hashes are made anew: the next sync pairs by them, and a cell could be guessed from one. */
  private RowWrites.Mark markRows(Table after) {
    StoredRows stored = new StoredRows(work, before);
    List<Column> kept =
        replacement == null
            ? List.of()
            : after.columns().stream().filter(each -> numbers.contains(each.number())).toList();
    work.sql()
        .run(
            """
            CREATE TEMP TABLE rehashed AS
            SELECT _rk_id, _rk_position, _rk_orphaned, _rk_occurrence, %s AS _rk_key, %s AS _rk_hash,
              nullif(CAST(json_merge_patch(_rk_spelling, json_object(%s)) AS VARCHAR), '{}') AS spelling, former%s
            FROM (SELECT * REPLACE (%s), [%s] AS former FROM (SELECT %s, _rk_spelling FROM %s))"""
                .formatted(
                    Rewrite.keyHash(after, target.stream().info()),
                    Rewrite.cellsHash(after),
                    listed(
                        columns,
                        c ->
                            "%s, NULL, %s, NULL"
                                .formatted(Sql.text(c.sql()), Sql.text(c.displayMember()))),
                    kept.stream().map(c -> ", " + c.textName()).collect(joining()),
                    listed(columns, c -> replaced(c.textName()) + " AS " + c.textName()),
                    listed(columns, Column::textName),
                    stored.asText(before.columns()),
                    stored.whole()));
    work.sql()
        .run(
            "CREATE TEMP TABLE requeued AS SELECT _rk_id, _rk_key, _rk_hash, %s AS _rk_occurrence, CAST(spelling AS JSON) AS _rk_spelling%s FROM rehashed"
                .formatted(
                    Rewrite.occurrence(after, Loading.KEY.name(), Loading.HASH.name()),
                    kept.stream()
                        .map(c -> ", %s AS %s".formatted(c.textName(), Sql.name(c.sql())))
                        .collect(joining())));
    return new RowWrites.Mark(
        "FROM requeued",
        Stream.concat(
                Stream.of(Loading.KEY, Loading.HASH, Loading.OCCURRENCE, Loading.SPELLING),
                kept.stream().map(Column::slot))
            .toList());
  }

  private String erasedImages() {
    return "SELECT * REPLACE (CAST(json_merge_patch(cells, json_object(%s)) AS VARCHAR) AS cells) FROM images ORDER BY version"
        .formatted(
            listed(numbers, number -> "'%d', %s".formatted(number, replaced(imageCell(number)))));
  }

  /** Each row's id with each text that it has had in the columns, as a JSON string. */
  private String formerCells() {
    return """
        SELECT _rk_id, CAST(to_json(cell) AS VARCHAR) FROM (
          SELECT _rk_id, unnest(former) AS cell FROM rehashed
          UNION ALL SELECT _rk_id, unnest(json_extract_string(cells, [%s])) FROM images) WHERE cell <> ''"""
        .formatted(listed(numbers, "'/%d'"::formatted));
  }

  private static <T> String listed(Collection<T> items, Function<T, String> sql) {
    return items.stream().map(sql).collect(joining(", "));
  }

  private static String imageCell(int number) {
    return "json_extract_string(cells, '/%d')".formatted(number);
  }

  private String replaced(String cell) {
    return "CAST(%s AS VARCHAR)".formatted(replacement == null ? "NULL" : replacement.apply(cell));
  }
}
