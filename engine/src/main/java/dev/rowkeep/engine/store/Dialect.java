package dev.rowkeep.engine.store;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What differs between the stores' SQL. */
public interface Dialect {
  /** The code of the warnings that {@link #upgrade} gives. */
  String NOT_UPGRADED = "json-kept";

  /** The store's name for a DuckDB type. */
  String type(String duckDbType);

  /** Column definitions for CREATE TABLE or ADD COLUMN. */
  default String define(List<Slot> slots) {
    return slots.stream()
        .map(slot -> Sql.name(slot.name()) + " " + type(slot.type()))
        .collect(joining(", "));
  }

  /**
   * The wanted columns of any table or view, each with a DuckDB type that holds all its values. The
   * first is always there, since even count(*) needs one.
   */
  List<Slot> slots(Sql sql, String schema, String table, Predicate<String> wanted);

  /** Tells the store that a table has just grown a lot, if its query plans depend on knowing. */
  default void noteGrowth(Sql sql, String table, String columns) {}

  /** Whether text can hold the NUL character. */
  boolean holdsNul();

  /** A user's text as a constant, with NUL in the form that the store's cells have it. */
  default String literal(String text) {
    return "(" + Sql.text(text).replace("\0", holdsNul() ? "' || chr(0) || '" : "\uFFFD") + ")";
  }

  /** Text in lower case, at least as to the letters of what it will be compared with. */
  default String lower(String textSql, String comparedWith) {
    return "lower(%s)".formatted(textSql);
  }

  /** Text with the accents taken off its letters. */
  String withoutAccents(String textSql);

  /** For the letters that Unicode does not take apart. */
  static String withoutStrokes(String textSql) {
    return "translate(replace(%s, 'ß', 'ss'), 'øłđæœØŁĐÆŒ', 'oldaoOLDAO')".formatted(textSql);
  }

  /** Whether text holds the sought text, in any letter case. */
  String contains(String textSql, String sought);

  /**
   * Whether a regular expression matches within one of the texts. If {@code plain} is of the
   * letters a to z, the expression finds in ASCII text just what {@link #contains} finds for it.
   */
  String anyMatches(List<String> textsSql, String pattern, String plain);

  /** The text of a JSON object's member. */
  String member(String jsonSql, String name);

  /** The same, of a row's spellings. */
  default String spelling(String spellingsSql, String name) {
    return member(spellingsSql, name);
  }

  /**
   * A relation in the work area with the ids of rows that were altered by hand in a way that
   * borrowing does not show, if there can be such. {@code rows} has them all, as borrowed.
   */
  default Optional<String> alteredUnseen(WorkArea work, Table table, String rows) {
    return Optional.empty();
  }

  /** Gives a table of store format 7 today's types and indexes. Warns of what must stay. */
  default List<Warning> upgrade(Sql sql, Table table) {
    return List.of();
  }

  /** A value in its column's usual spelling, as nearly as the store can print it. */
  String print(CellFormat format, String valueSql);

  /** The date or time in text, else NULL. It must know at least the format's usual spelling. */
  String readMoment(CellFormat format, String textSql);

  /**
   * Gives columns another type, which empties them, and has the rows written again. Users' views,
   * grants and indexes are there afterwards; if a view no longer fits, this fails and names it.
   *
   * @param ownViews new queries for those of Rowkeep's views that need them, by name
   */
  void retype(
      Sql sql, Table table, List<Slot> columns, Map<String, String> ownViews, Runnable writeRows);

  /** Whether to delete and insert this many changed rows, which is quicker than an UPDATE. */
  default boolean mayWriteAnew(Sql sql, Table table, long rows) {
    return true;
  }

  /** Deletes the rows whose ids a query in the work area gives. */
  void delete(WorkArea work, Sql sql, Table table, String rows);

  /** Sets some loading columns of stored rows. */
  default void mark(WorkArea work, Sql sql, Table table, RowWrites.Mark mark) {
    TableWriter.update(work, sql, table, mark);
  }

  /** Drops columns; if a user's view needs one, this fails and names the view. */
  void drop(Sql sql, Table table, List<String> columns);

  /** Creates the indexes that reading Rowkeep's own records needs, if they are not there. */
  void indexRecords(Sql sql);

  /**
   * Narrows a query that ends in a condition to the rows whose two indexed columns have one of the
   * distinct pairs of another query. It takes no longer for the rows that are not wanted.
   */
  String lookUp(String query, String columns, String pairs);

  /** Creates the indexes that syncs of this table need, if they are not there. */
  void index(Sql sql, Table table);

  /**
   * Creates or redefines a view, keeping its grants and the views over it.
   *
   * @param renamed the new names of its renamed columns, by their old ones
   */
  void defineView(Sql sql, String view, String query, Map<String, String> renamed);

  /** The views, other than its default and history views, that read a table or those. */
  List<String> viewsOver(Sql sql, Table table);

  /** The views that read the one of this name in the views schema. */
  List<String> viewsOver(Sql sql, String view);
}
