package dev.rowkeep.spi;

import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one read of one stream, as a file, as rows, or as JSON records: one of the three. */
public interface Sink {
  /** A whole file in any format that the engine knows; it is parsed only if it has changed. */
  void file(SpooledFile file);

  /** Declares the columns, once, before {@link #rows} or {@link #csv}. */
  void columns(List<Field> fields);

  /** Opens a part. Parts may be written in parallel, and stand in the order they were opened. */
  RowWriter rows();

  /**
   * Opens a part that takes UTF-8 CSV as PostgreSQL's COPY writes it: no header, LF line ends, an
   * unquoted empty cell for NULL and {@code ""} for empty text.
   */
  OutputStream csv();

  /**
   * Takes the records in a JSON document and says how many there were.
   *
   * @param recordsPath the dotted path of their array; null to find the one obvious array
   */
  long json(byte[] document, @Nullable String recordsPath);

  void warn(Warning warning);
}
