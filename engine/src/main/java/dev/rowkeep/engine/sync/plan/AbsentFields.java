package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Notice;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells why no JSON record has a field. Only one that every record used to have has gone missing;
 * any other is just NULL in all of them.
 */
public final class AbsentFields {
  private static final Notice NOW_NULL =
      Notice.newRule(
          "absent-fields", "a JSON field that records may leave out is empty when all do");

  private AbsentFields() {}

  static boolean isJustNull(Column column, Staged read) {
    String path = column.origin();
    return !read.headerIsComplete()
        && (Boolean.TRUE.equals(column.optional())
            || read.gaps().optional().contains(path)
            || read.gaps().isUnderHollow(path)
            || read.fields().stream().anyMatch(field -> FieldGaps.isInside(field.name(), path)));
  }

  /** An object that is null in all records gets no column beside those of its fields. */
  static boolean isNullParent(Field field, Staged read, Table table) {
    return read.gaps().nulls().contains(field.name())
        && table.columns().stream().anyMatch(c -> FieldGaps.isInside(c.origin(), field.name()));
  }

  /** Where no read has told whether records may leave a field out, its stored empty cells do. */
  public static Staged withStoredEvidence(Staged read, Table table, StoredRows stored) {
    if (read.headerIsComplete() || read.rows() == 0) {
      return read;
    }
    Set<String> sent = read.fields().stream().map(Field::name).collect(Collectors.toSet());
    List<String> optional =
        table.columns().stream()
            .filter(column -> column.optional() == null && !sent.contains(column.origin()))
            .filter(
                column ->
                    isJustNull(column, read)
                        || (!column.isMissing()
                            && stored.countFilled(column, Long.MAX_VALUE) < table.tally().live()))
            .map(Column::origin)
            .toList();
    return optional.isEmpty() ? read : read.with(read.gaps().withOptional(optional), NOW_NULL);
  }
}
