package dev.rowkeep.spi;

import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Takes one read of one stream, as files, as rows, or as JSON records: one of the three. */
public interface Sink {
  /** A whole file in any format that the engine knows; it is parsed only if it has changed. */
  void file(SpooledFile file);

  /**
   * Files of any formats that make one table together. Only those that are new to it are fetched.
   *
   * @param origin the folder, pattern or archive, as messages show it
   * @param files what {@link FileChoice#among} gave, which may be none
   */
  default void files(String origin, List<ListedFile> files) {
    throw new UnsupportedOperationException("This sink takes one file.");
  }

  /** Declares the columns, once, before {@link #rows} or {@link #csv}. */
  void columns(List<Field> fields);

  /** Opens a part. Parts may be written in parallel, and stand in the order they were opened. */
  RowWriter rows();

  /**
   * Opens a part that takes UTF-8 CSV as PostgreSQL's COPY writes it: no header, LF line ends, an
   * unquoted empty cell for NULL and {@code ""} for empty text.
   */
  OutputStream csv();

  /** Takes a UTF-8 JSON array of records. Objects in them flatten to columns such as a.b. */
  void json(byte[] array);

  /**
   * Before {@link #json}: the objects at these dotted paths stay one JSON cell each. The path
   * {@code *.a} is a field a in any inner object.
   */
  default void keepWhole(Set<String> paths) {}

  /**
   * For {@link #json}: these dotted fields have these types, whichever way JSON spells their
   * values. With a null type it is inferred, from strings too.
   */
  default void declare(List<Field> fields) {}

  /**
   * Settles how to read the columns that have this cell, such as 1.250 or 01/02/2024, for an origin
   * that knows the value behind it.
   */
  default void notation(String cell, Notation notation) {}

  void warn(Warning warning);

  /** Says, from any thread, why this read may have to wait for a person. */
  default void notice(Notice notice) {}
}
