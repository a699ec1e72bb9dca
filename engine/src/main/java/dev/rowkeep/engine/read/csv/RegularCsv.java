package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.spi.Field;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A delimited file whose every record is a row, as a scan has shown. DuckDB can load it together
 * with others of the same form.
 *
 * @param loaded what loading it alone would give
 */
public record RegularCsv(Path path, Form form, Loaded loaded, Optional<OpenEnd> openEnd) {
  /** All that DuckDB is told of a file, or takes from the first of several. */
  public record Form(char delimiter, long linesAbove, boolean hasCrLf, List<Field> fields) {}
}
