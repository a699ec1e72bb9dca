package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.read.cell.DecimalMark;
import dev.rowkeep.engine.read.cell.TypeFinder;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.ColumnLookup;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Notation;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the columns of one read line up with the columns of its table. */
public final class Shape {
  private static final String NO_CELL = "CAST(NULL AS VARCHAR)";

  private final Table before;
  private final Staged read;
  private final Rules rules;
  private final List<Field> fields;
  private final List<Column> columns = new ArrayList<>();
  private final Map<Integer, Integer> fieldByColumn = new HashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<Column> key = new ArrayList<>();
  private final @Nullable Column cursor;

  public Shape(Table before, Staged read, Rules rules, Instant now) {
    this(before, read, rules, now, false);
  }

  /** In the store, SQL knows the column of files by its own name. Iceberg reserves that name. */
  Shape(Table before, Staged read, Rules rules, Instant now, boolean isInStore) {
    this.before = before;
    this.read = read;
    this.rules = rules;
    this.fields = read.fields();
    List<Integer> unmatched = usableFields(rules.stream());
    match(unmatched, header -> header);
    match(unmatched, Names::fold);
    boolean listsAllColumns =
        rules.extent() != Extent.KEYS
            && (read.headerIsComplete()
                || (rules.extent() == Extent.ALL
                    && read.rows() > 0
                    && !rules.stream().info().is(StreamInfo.Trait.SPARSE)));
    before.columns().forEach(column -> columns.add(follow(column, listsAllColumns, now)));
    unmatched.removeIf(field -> AbsentFields.isNullParent(fields.get(field), read, before));
    addColumns(unmatched, isInStore && !read.files().isEmpty());
    columns.replaceAll(this::withNotation);

    // Records without a schema say nothing about their fields until there is one of them.
    boolean mustBeSent = read.headerIsComplete() || read.rows() > 0;
    for (String name : rules.stream().keyInUse()) {
      find(name, mustBeSent, ErrorCode.KEY_COLUMN_MISSING, "key").ifPresent(key::add);
    }
    FileColumns.check(read, before, rules, key);
    String cursorName = rules.cursor();
    cursor =
        cursorName == null
            ? null
            : find(
                    cursorName,
                    listsAllColumns && mustBeSent && rules.needsCursorSent(),
                    ErrorCode.CURSOR_COLUMN_MISSING,
                    "cursor")
                .orElse(null);
  }

  /** The table's columns after this read, in stored order, with their types not yet settled. */
  public List<Column> columns() {
    return columns;
  }

  /** The columns that this read speaks for, and that row hashes cover. */
  public List<Column> sent() {
    return columns.stream().filter(column -> !column.isMissing()).toList();
  }

  /** The columns that this read and the one before both sent. */
  List<Column> shared() {
    Set<Integer> earlier = sentNumbers(before.columns());
    return sent().stream().filter(column -> earlier.contains(column.number())).toList();
  }

  public Table.Identity identity() {
    return new Table.Identity(rules.mode(), key.stream().map(Column::number).toList());
  }

  /** Whether key, mode or columns have changed, so that the stored hashes no longer apply. */
  public boolean reidentifies() {
    return !sentNumbers(before.columns()).equals(sentNumbers(columns))
        || !identity().equals(before.identity());
  }

  /** The cursor column, if a stored row is to be kept while it is ahead of the row sent. */
  public Optional<Column> protectedCursor() {
    return Optional.ofNullable(cursor)
        .filter(
            column -> rules.keepsHigherCursor() && before.findColumn(column.number()).isPresent());
  }

  /** SQL for a staged line's _rk_key. */
  public String keyHash() {
    return RowHashes.ofKey(cells(key), rules.stream().info());
  }

  /** SQL for a staged line's _rk_hash. */
  public String contentHash() {
    return RowHashes.ofCells(cells(sent()));
  }

  /** The cursor's values among staged lines, if they decide between lines that share a key. */
  public Optional<TypeFinder.Typing> rankingCursor(Queries sql, String stage) {
    if (cursor == null || key.isEmpty()) {
      return Optional.empty();
    }
    // Text is ranked by what it spells, so that "10" follows "9".
    TypeFinder.Candidate candidate =
        declaredType(cursor) == ColumnType.TEXT
            ? new TypeFinder.Candidate(cursor.name(), cell(cursor), CellFormat.undecided(), null)
            : new TypeFinder.Candidate(
                cursor.name(), cell(cursor), cursor.format(), declaredType(cursor));
    return Optional.of(TypeFinder.settle(sql, stage, List.of(candidate)).get(0));
  }

  /** A condition on a staged line, if this read can have lines that delete their keys. */
  Optional<String> isDeletion() {
    if (rules.extent() == Extent.CHANGES) {
      return Optional.of("c%d IS NOT NULL".formatted(fields.size() - 1))
          .filter(any -> hasDeletedField());
    }
    return sent().stream()
        .filter(
            column -> rules.takesDeletions() && StreamInfo.DELETION_MARKS.contains(column.origin()))
        .map(column -> cell(column) + " <> ''")
        .reduce("%s OR %s"::formatted);
  }

  private boolean hasDeletedField() {
    return rules.extent() == Extent.CHANGES && fields.contains(Field.DELETED);
  }

  Staged read() {
    return read;
  }

  /** Whether this read has the column. One that it lacks need not count as missing. */
  boolean arrives(Column column) {
    return fieldByColumn.containsKey(column.number());
  }

  /** The columns under some of this read's headers, up to the first that is left behind. */
  List<Column> columnsOf(List<String> headers) {
    List<Column> free = new ArrayList<>(columns.stream().filter(this::arrives).toList());
    List<Column> found = new ArrayList<>();
    for (String header : headers) {
      Optional<Column> column =
          free.stream().filter(c -> Names.fold(c.origin()).equals(Names.fold(header))).findFirst();
      if (column.isEmpty()) {
        break;
      }
      free.remove(column.get());
      found.add(column.get());
    }
    return found;
  }

  Rules rules() {
    return rules;
  }

  /** Whether the origin's word on a column's notation gives its stored cells other values. */
  boolean rereadsCells() {
    return columns.stream()
        .anyMatch(
            column ->
                before
                    .findColumn(column.number())
                    .map(Column::format)
                    .filter(was -> was.progress() != CellFormat.Progress.UNDECIDED)
                    .filter(was -> !was.equals(column.format()))
                    .isPresent());
  }

  boolean dropsColumns() {
    return !sentNumbers(columns).containsAll(sentNumbers(before.columns()));
  }

  public List<Column> key() {
    return key;
  }

  @Nullable Column cursor() {
    return cursor;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  /** SQL for a column's cell in the stage. */
  public String cell(Column column) {
    Integer field = fieldByColumn.get(column.number());
    return field == null ? NO_CELL : "c" + field;
  }

  public List<String> cells(List<Column> wanted) {
    return wanted.stream().map(this::cell).toList();
  }

  @Nullable ColumnType declaredType(Column column) {
    Integer field = fieldByColumn.get(column.number());
    return field == null ? column.format().declared() : fields.get(field).type();
  }

  /** The mark that this kind of file has, for columns whose own cells do not show it. */
  DecimalMark usualDecimalMark() {
    return read.suggestsDecimalComma() ? DecimalMark.COMMA : DecimalMark.POINT;
  }

  private static Set<Integer> sentNumbers(List<Column> columns) {
    return columns.stream()
        .filter(column -> !column.isMissing())
        .map(Column::number)
        .collect(Collectors.toSet());
  }

  private List<Integer> usableFields(StreamChoice stream) {
    List<Integer> usable = new ArrayList<>();
    List<String> leftBehind = new ArrayList<>();
    for (int i = 0; i < fields.size() - (hasDeletedField() ? 1 : 0); i++) {
      if (ForeignLoadingColumns.isLeftBehind(fields.get(i).name(), stream)) {
        leftBehind.add(fields.get(i).name());
      } else if (!read.withheld().fields().contains(i)) {
        usable.add(i);
      }
    }
    if (!leftBehind.isEmpty()) {
      warnings.add(
          new Warning(
              "loading-columns",
              "Left behind %s of another pipeline: %s."
                  .formatted(
                      Words.count(leftBehind.size(), "loading column"),
                      Words.quoteAll(leftBehind))));
    }
    return usable;
  }

  /** Pairs fields with stored columns of the same header; repeated headers pair in order. */
  private void match(List<Integer> unmatched, UnaryOperator<String> sameness) {
    Map<String, Deque<Column>> free = new HashMap<>();
    for (Column column : before.columns()) {
      if (!fieldByColumn.containsKey(column.number())) {
        free.computeIfAbsent(sameness.apply(column.origin()), h -> new ArrayDeque<>()).add(column);
      }
    }
    for (Iterator<Integer> each = unmatched.iterator(); each.hasNext(); ) {
      int field = each.next();
      Deque<Column> candidates = free.get(sameness.apply(fields.get(field).name()));
      if (candidates != null && !candidates.isEmpty()) {
        fieldByColumn.put(candidates.remove().number(), field);
        each.remove();
      }
    }
  }

  private Column follow(Column column, boolean listsAllColumns, Instant now) {
    Integer field = fieldByColumn.get(column.number());
    if (field == null && listsAllColumns && AbsentFields.isJustNull(column, read)) {
      return column.seen(false).withAbsence(null);
    }
    if (field == null) {
      // A column without a header exists only through its cells: when they go, it is just empty.
      boolean vanished = listsAllColumns && !column.isMissing() && !column.origin().isBlank();
      return vanished ? column.withAbsence(new Column.Absence(now, false)) : column;
    }
    String header = fields.get(field).name();
    if (!header.equals(column.origin()) && !header.isBlank()) {
      warnings.add(
          new Warning(
              "header-respelled",
              "The header %s is now %s; it is still the same column."
                  .formatted(Words.quote(column.origin()), Words.quote(header))));
    }
    return seen(column.withOrigin(header).withAbsence(null));
  }

  private Column seen(Column column) {
    return read.headerIsComplete() || rules.extent() == Extent.KEYS
        ? column
        : column.seen(!read.gaps().optional().contains(column.origin()));
  }

  private Column withNotation(Column column) {
    Integer field = fieldByColumn.get(column.number());
    CellFormat given = field == null ? null : read.formats().get(field);
    if (given != null) {
      return column.withFormat(column.format().following(given));
    }
    Notation notation = field == null ? null : read.notations().get(field);
    return notation == null ? column : column.withFormat(column.format().writtenIn(notation));
  }

  private void addColumns(List<Integer> newFields, boolean hasFileColumn) {
    Set<String> sqlNames = new HashSet<>();
    Set<String> names = new HashSet<>();
    int last = before.lastColumn();
    for (Column column : columns) {
      sqlNames.add(column.sql());
      names.add(column.name());
      last = Math.max(last, Math.max(column.number(), column.look().place()));
    }
    Set<String> headers = new HashSet<>();
    fields.forEach(field -> headers.add(Names.trim(field.name())));
    for (int field : newFields) {
      String header = fields.get(field).name();
      String wanted = nameFor(header, field);
      String name = wanted;
      // A made-up name must not take the one that a later header has by right.
      for (int i = 2;
          names.contains(name) || (!name.equals(Names.trim(header)) && headers.contains(name));
          i++) {
        name = wanted + "_" + i;
      }
      names.add(name);
      String sql =
          hasFileColumn && name.equals(FileChoice.COLUMN) && sqlNames.add(name)
              ? name
              : Names.forColumn(name, candidate -> !sqlNames.add(candidate));
      last++;
      Column.Look look = new Column.Look(name, last, true);
      columns.add(seen(new Column(last, header, sql, look, CellFormat.undecided(), null, null)));
      fieldByColumn.put(last, field);
    }
  }

  private static String nameFor(String header, int field) {
    String name = Names.trim(header.replace('\0', ' '));
    if (name.isEmpty()) {
      return "Column " + (field + 1);
    }
    return Names.fold(name).startsWith(Loading.PREFIX) ? name.substring(1) : name;
  }

  private Optional<Column> find(String name, boolean mustBeSent, ErrorCode code, String role) {
    List<Column> present =
        columns.stream().filter(column -> fieldByColumn.containsKey(column.number())).toList();
    Optional<Column> found = ColumnLookup.byOrigin(mustBeSent ? present : columns, name);
    if (found.isEmpty() && mustBeSent) {
      throw new RowkeepException(
              code,
              "The %s column %s is not among those that the source sent: %s.%s"
                  .formatted(
                      role,
                      Words.quote(name),
                      Words.quoteAll(present.stream().map(Column::origin).toList()),
                      ReadNotices.newRules(before, read)),
              "Restore it at the source, or choose another.")
          .with(Remedy.stream(role, null))
          .about(Subject.column(name));
    }
    return found;
  }
}
