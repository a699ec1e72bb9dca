package dev.rowkeep.spi.json;

import dev.rowkeep.spi.Notice;
import java.util.List;

/**
 * Where a JSON document's records are, and how they are laid out.
 *
 * @param path dotted, and empty for the document itself; it ends in {@code *} for {@link
 *     Form#FIELDS}
 * @param value what stands there
 * @param columns the names of the cells in {@link Form#ROWS}
 * @param hasHeader whether the first row holds those names, and is no record
 * @param isNewReading whether format 7 of the store took something else for the records
 */
public record RecordsPlace(
    String path,
    Form form,
    JsonSketch value,
    List<String> columns,
    boolean hasHeader,
    boolean isNewReading) {
  public static final Notice NEW_READING =
      Notice.newRule("json-records", "the records in JSON are found by a better rule");

  /** The last step of a path to an object each of whose fields is a record. */
  public static final String EACH_FIELD = "*";

  /** How the records are laid out. */
  public enum Form {
    /** Each item of a list is a record. */
    ITEMS,
    /** Each item of a list is a list of cells. */
    ROWS,
    /** Each field of an object is a record, filed under its id. */
    FIELDS,
    /** The object is itself the one record. */
    WHOLE
  }

  RecordsPlace(String path, Form form, JsonSketch value) {
    this(path, form, value, List.of(), false, false);
  }

  /** A path as users write it, without the {@code $} that JSONPath starts with. */
  public static String steps(String path) {
    return path.replaceFirst("^\\$?\\.|^\\$$", "");
  }

  /** The name of a row's cell, counting from 0. */
  public String column(int index) {
    return index < columns.size() ? columns.get(index) : RowNames.unnamed(index);
  }

  RecordsPlace asNewReading() {
    return new RecordsPlace(path, form, value, columns, hasHeader, true);
  }
}
