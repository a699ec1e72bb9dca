package dev.rowkeep.engine.read.staging;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.sql.StoreFault;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A temporary table of text columns c0, c1, … whose rowids count from 0 in the origin's order. Its
 * connection must not be in a transaction, since a refused load is followed by another.
 */
public final class TextTable {
  private static final int USUAL_LINE_BYTES = 1 << 20;
  private static final int BUFFER_BYTES = 8 << 20;

  private final Sql work;
  private final String name;
  private final Limits limits;
  private int width;
  private boolean keepsPlaces;

  public TextTable(Sql work, String name, Limits limits) {
    this.work = work;
    this.name = name;
    this.limits = limits;
  }

  /** Fills it from spool files, and says how many rows it has. */
  public long load(List<Segment> segments, int columns) {
    create(columns);
    long rows = 0;
    int start = 0;
    for (int end = 1; end <= segments.size(); end++) {
      if (end == segments.size() || segments.get(end).width() != segments.get(start).width()) {
        rows += append(segments.subList(start, end));
        start = end;
      }
    }
    makeRoom(segments.stream().map(Segment::path), rows);
    return rows;
  }

  /**
   * Fills it straight from a UTF-8 file, leaving out blank rows.
   *
   * @return the number of rows, or -1 when the file is not regular enough for DuckDB's strict read
   */
  public long loadDirectly(Path file, char delimiter, long linesToSkip, int columns) {
    create(columns);
    // DuckDB drops, without a word, a last line that is longer than its buffer.
    if (LongLines.occurIn(file)) {
      return -1;
    }
    long rows = attempt(into(width) + filledRows(Sql.path(file), delimiter, linesToSkip, width));
    makeRoom(Stream.of(file), rows);
    return rows;
  }

  /** The end of a query for the rows of delimited files that are not blank. */
  String filledRows(String files, char delimiter, long linesToSkip, int columns) {
    String options = "delim = " + Sql.text(delimiter) + ", skip = " + linesToSkip + usualSizes();
    // Nearly every row passes the first, cheap test.
    return from(files, columns, options)
        + String.join(
            each("c#", columns, ", "),
            " WHERE CASE WHEN coalesce(",
            ") >= '!' THEN true ELSE trim(concat(",
            "), ' \t') <> '' END");
  }

  /** Fills it with a text expression for each column, from a relation. */
  public long loadCells(List<String> cells, String relation) {
    create(cells.size());
    long rows =
        work.run(
            "INSERT INTO %s SELECT %s FROM %s".formatted(name, String.join(", ", cells), relation));
    checkCellSizes();
    return rows;
  }

  /** For a table that a query has made under its name. Says how many rows it has. */
  public long adopt(int columns) {
    limits.checkColumns(columns);
    width = columns;
    Headroom.make(work, width, 0);
    checkCellSizes();
    long rows = work.number("SELECT count(*) FROM " + name);
    checkPlaces(rows);
    return rows;
  }

  private void create(int columns) {
    width = Math.max(1, columns);
    Headroom.make(work, width, 0);
    work.run("CREATE OR REPLACE TEMP TABLE " + name + " (" + each("c# VARCHAR", width, ", ") + ")");
  }

  private void makeRoom(Stream<Path> files, long rows) {
    if (rows > 0) {
      Headroom.make(work, width, files.mapToLong(file -> file.toFile().length()).sum() / rows);
    }
  }

  private long append(List<Segment> alike) {
    StringJoiner files = new StringJoiner(", ", "[", "]");
    boolean longLines = false;
    for (Segment segment : alike) {
      files.add(Sql.path(segment.path()));
      longLines |= LongLines.occurIn(segment.path());
    }
    int columns = alike.get(0).width();
    String options = "delim = ',', skip = 1, allow_quoted_nulls = false";
    long rows = longLines ? -1 : attempt(insert(files.toString(), columns, options + usualSizes()));
    if (rows >= 0) {
      return rows;
    }
    // A very long row, or line breaks in cells that misled the parallel reader.
    long line = 2L * limits.cellBytes() + USUAL_LINE_BYTES;
    return appendLongRows(
        insert(files.toString(), columns, options + ", parallel = false" + sizes(line, line + 1)));
  }

  long attempt(String insert) {
    try {
      return work.run(insert);
    } catch (RowkeepException refused) {
      return -1;
    }
  }

  private long appendLongRows(String insert) {
    long rows;
    try {
      rows = work.run(insert);
    } catch (RowkeepException e) {
      // Spool files are well formed, so a fault in one is a row that overran the buffer.
      boolean tooLong = StoreFault.behind(e) == StoreFault.BAD_CSV;
      throw tooLong ? limits.cellTooLarge("or row") : e;
    }
    checkCellSizes();
    return rows;
  }

  private void checkCellSizes() {
    String longest = "greatest(" + each("strlen(c#)", width, ", ") + ")";
    long row =
        work.number(
            "SELECT min(rowid) + 1 FROM " + name + " WHERE " + longest + " > ?",
            limits.cellBytes());
    if (row > 0) {
      throw limits.cellTooLarge("in row " + row);
    }
  }

  private String usualSizes() {
    return sizes(Math.min(USUAL_LINE_BYTES, limits.cellBytes()), BUFFER_BYTES);
  }

  private static String sizes(long line, long buffer) {
    return ", max_line_size = " + line + ", buffer_size = " + buffer;
  }

  private String insert(String files, int columns, String options) {
    return into(columns) + from(files, columns, options);
  }

  private String into(int columns) {
    return "INSERT INTO " + name + " (" + each("c#", columns, ", ") + ")";
  }

  private static String from(String files, int columns, String options) {
    return String.join(
        " ",
        " FROM read_csv(",
        files,
        ", auto_detect = false, header = false, strict_mode = true, quote = '\"', escape = '\"',",
        "compression = 'none', hive_partitioning = false, columns = {",
        each("c#: 'VARCHAR'", columns, ", "),
        "},",
        options,
        ")");
  }

  private static String each(String template, int count, String separator) {
    StringJoiner all = new StringJoiner(separator);
    for (int i = 0; i < count; i++) {
      all.add(template.replace("#", Integer.toString(i)));
    }
    return all.toString();
  }

  /** The first rows that meet a condition, numbered by their places, with long cells cut. */
  List<Line> lines(String condition, int most) {
    return work.list(
        "SELECT rowid, %s FROM %s WHERE %s LIMIT %d"
            .formatted(each("left(c#, 200)", width, ", "), name, condition, most),
        row -> {
          List<String> cells = new ArrayList<>();
          for (int i = 0; i < width; i++) {
            cells.add(Objects.requireNonNullElse(row.getString(i + 2), ""));
          }
          return new Line(row.getLong(1), cells, false);
        });
  }

  /** The row at a place counted from 0, with "" for NULL; no cells when there is no such row. */
  public List<String> row(long place) {
    List<String> cells = new ArrayList<>();
    work.each(
        "FROM " + name + " WHERE rowid = " + place,
        row -> {
          for (int i = 1; i <= width; i++) {
            cells.add(Objects.requireNonNullElse(row.getString(i), ""));
          }
        });
    return cells;
  }

  int width() {
    return width;
  }

  public Sql work() {
    return work;
  }

  /** The other rows keep their places. */
  void drop(List<Line> rows) {
    work.run(
        "DELETE FROM %s WHERE rowid IN (SELECT unnest(%s))"
            .formatted(name, rows.stream().map(Line::number).toList()));
  }

  public String name() {
    return name;
  }

  /** A second table in the same work area. */
  public TextTable another(String otherName) {
    return new TextTable(work, otherName, limits);
  }

  /** Without a header, columns meet those of other files by place, so empty ones must stay. */
  TextTable keepingPlaces() {
    keepsPlaces = true;
    return this;
  }

  public void discard() {
    work.run("DROP TABLE " + name);
  }

  public boolean has(String condition) {
    return work.number("SELECT count(*) FROM (FROM " + name + " WHERE " + condition + " LIMIT 1)")
        > 0;
  }

  /** The other rows keep their places. */
  public void dropFirst(int rows) {
    work.run("DELETE FROM " + name + " WHERE rowid < " + rows);
  }

  /** Counts the places from 0 again, after {@link #dropFirst}. */
  public void closeUp() {
    work.run("CREATE OR REPLACE TEMP TABLE %1$s AS FROM %1$s".formatted(name));
  }

  /** A sync takes a row's rowid for its line, so a gap would pair or place rows wrongly. */
  public void checkPlaces(long rows) {
    String dense =
        "SELECT CAST(count(*) = %1$d AND coalesce(max(rowid) + 1, 0) = %1$d AS INTEGER) FROM %2$s";
    if (work.number(dense.formatted(rows, name)) != 1) {
      throw new IllegalStateException(
          "The staged rows are not numbered from 0 to " + (rows - 1) + ".");
    }
  }

  /** Puts the columns in this order, before any row has been dropped. */
  public void arrange(List<Integer> order) {
    if (!order.equals(order.stream().sorted().toList())) {
      StringJoiner columns = new StringJoiner(", ");
      for (int i = 0; i < order.size(); i++) {
        columns.add("old.c%d AS c%d".formatted(order.get(i), i));
      }
      work.run(
          "CREATE OR REPLACE TEMP TABLE %1$s AS SELECT %2$s FROM %1$s old"
              .formatted(name, columns));
    }
  }

  /** Adds a last column, filled from a query that gives places and texts. */
  public void addColumn(String query) {
    limits.checkColumns(width + 1);
    String column = "c" + width++;
    work.run("ALTER TABLE " + name + " ADD " + column + " VARCHAR");
    work.run(
        "UPDATE %s SET %s = cell FROM %s AS added(place, cell) WHERE %1$s.rowid = place"
            .formatted(name, column, query));
  }

  /** A field for each column: those of the header, then unnamed ones. */
  public List<Field> padded(List<Field> header) {
    List<Field> fields = new ArrayList<>(header);
    while (fields.size() < width) {
      fields.add(Field.untyped(""));
    }
    return fields;
  }

  /** Drops the columns that have neither a name nor a filled cell. */
  public List<Field> dropUnnamed(List<Field> fields) {
    return drop(fields, unnamed(fields));
  }

  /** The columns that have neither a name nor a filled cell. */
  public BitSet unnamed(List<Field> fields) {
    BitSet unused = new BitSet();
    if (keepsPlaces && fields.stream().allMatch(field -> field.name().isBlank())) {
      return unused;
    }
    for (int i = 0; i < fields.size(); i++) {
      unused.set(i, fields.get(i).name().isBlank() && !has("trim(c" + i + ") <> ''"));
    }
    return unused;
  }

  /** Drops columns and closes the gaps in the numbering. The last column left always stays. */
  public List<Field> drop(List<Field> fields, BitSet unused) {
    List<Field> kept = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      if (!unused.get(i)) {
        if (kept.size() < i) {
          work.run("ALTER TABLE " + name + " RENAME c" + i + " TO c" + kept.size());
        }
        kept.add(fields.get(i));
      } else if (width > 1) {
        work.run("ALTER TABLE " + name + " DROP c" + i);
        width--;
      }
    }
    return kept;
  }
}
