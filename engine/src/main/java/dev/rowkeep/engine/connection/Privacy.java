package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a stream that are kept out of the copy, or kept only as hashes. Each is named as
 * the source names it, and stands for the fields nested in it too.
 */
public record Privacy(List<String> excluded, List<String> hashed) {

  private static final String LINK = " link";

  public boolean isEmpty() {
    return excluded.isEmpty() && hashed.isEmpty();
  }

  public List<String> names() {
    return Stream.concat(excluded.stream(), hashed.stream()).toList();
  }

  /** The choice on the column itself, or else on the nearest object around it. */
  public Treatment of(String column) {
    return names().stream()
        .filter(name -> covers(name, column))
        .max(Comparator.comparingInt(name -> Names.fold(name).length()))
        .map(name -> excluded.contains(name) ? Treatment.EXCLUDE : Treatment.HASH)
        .orElse(Treatment.INCLUDE);
  }

  /** The addresses behind a private column's cells would give those away, so they are left out. */
  public Treatment of(String column, @Nullable ColumnType declared) {
    boolean holdsItsLinks =
        declared == ColumnType.LINK
            && column.endsWith(LINK)
            && of(column.substring(0, column.length() - LINK.length())) != Treatment.INCLUDE;
    return holdsItsLinks ? Treatment.EXCLUDE : of(column);
  }

  public Treatment of(Column stored) {
    return of(nameOf(stored), stored.format().declared());
  }

  /** Whether a choice on this name is one on that column. */
  public static boolean covers(String name, String column) {
    return Names.fold(name).equals(Names.fold(column)) || isInside(column, name);
  }

  public static boolean isInside(String column, String parent) {
    String path = Names.fold(column);
    String start = Names.fold(parent) + ".";
    return path.startsWith(start) && !path.startsWith(start + " ");
  }

  /** What a choice calls each field. One without a header goes by its place. */
  public static List<String> namesOf(List<Field> fields) {
    return IntStream.range(0, fields.size())
        .mapToObj(i -> fields.get(i).name().isBlank() ? "Column " + (i + 1) : fields.get(i).name())
        .toList();
  }

  public static String nameOf(Column stored) {
    return stored.origin().isBlank()
        ? stored.sql().replaceFirst("^column_(\\d+).*", "Column $1")
        : stored.origin();
  }
}
