package dev.rowkeep.engine.history;

import dev.rowkeep.engine.sync.plan.Change;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happened to one row. Cells are the origin's text by column name, and null when empty.
 *
 * @param key the cells of its key; none if the table has no key
 * @param before null if the row was not there
 * @param after null if it is there no more
 * @param changed the columns that differ between the two
 */
public record RowChange(
    Change change,
    long id,
    List<String> key,
    @Nullable Map<String, @Nullable String> before,
    @Nullable Map<String, @Nullable String> after,
    List<String> changed) {

  /** The row's key, or else its id. */
  public String label() {
    return label(id, key);
  }

  static String label(long id, List<String> key) {
    return key.stream().allMatch(String::isEmpty) ? "id " + id : String.join(", ", key);
  }
}
