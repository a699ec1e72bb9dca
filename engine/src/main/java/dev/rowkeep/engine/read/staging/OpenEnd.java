package dev.rowkeep.engine.read.staging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last row of a delimited file that has no final line break, and so may have been cut there.
 *
 * @param headers the names of the file's columns, in its order
 * @param cells as far as the row goes
 * @param isShort whether the header and the first rows all have more cells
 * @param file its name, if it is one of several
 */
public record OpenEnd(
    List<String> headers, List<String> cells, boolean isShort, @Nullable String file) {
  public OpenEnd of(String name) {
    return new OpenEnd(headers, cells, isShort, name);
  }
}
