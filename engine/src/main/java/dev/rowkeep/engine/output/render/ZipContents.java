package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Slugs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What a template's zip holds.
 *
 * @param leftOut how many of the table's rows it has no output for, by the reason
 */
public record ZipContents(long outputs, Map<String, Long> leftOut) {
  /** {@code reused} counts the rows that are due, but whose latest output still stands. */
  static ZipContents of(ToLongFunction<RowState> rows, long reused) {
    Map<String, Long> leftOut = new LinkedHashMap<>();
    for (RowState state : RowState.values()) {
      if (state != RowState.DONE) {
        leftOut.merge(reason(state), rows.applyAsLong(state), Long::sum);
      }
    }
    leftOut.merge(reason(RowState.READY), -reused, Long::sum);
    leftOut.values().removeIf(count -> count <= 0);
    return new ZipContents(rows.applyAsLong(RowState.DONE) + reused, leftOut);
  }

  /** Empty if it has an output for every row. */
  public String omissions() {
    return omissionsOf("zip");
  }

  /** The same, for another file of the same outputs. */
  public String omissionsOf(String file) {
    List<String> reasons =
        leftOut.entrySet().stream()
            .map(each -> Words.number(each.getValue()) + " " + each.getKey())
            .toList();
    long rows = leftOut.values().stream().mapToLong(Long::longValue).sum();
    return rows == 0
        ? ""
        : "The %s leaves out %s: %s.".formatted(file, Words.count(rows, "row"), Words.and(reasons));
  }

  private static String reason(RowState state) {
    return switch (state) {
      case NOT_CHECKED, READY -> "out of date or not rendered";
      case QUEUED, RENDERING -> "still rendering";
      case LEFT_OUT -> "left out by hand";
      default -> Slugs.of(state).replace('-', ' ');
    };
  }
}
