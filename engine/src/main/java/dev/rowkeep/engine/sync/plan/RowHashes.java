package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.read.cell.TypedText;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.StringJoiner;

/**
 * SQL for the hashes that rows are known by. They are stored, so changing any of this needs a
 * migration; md5 is used because, unlike DuckDB's own hash, it cannot change with a version.
 */
public final class RowHashes {

  private RowHashes() {}

  /** With the lengths, ("ab","c") differs from ("a","bc"), and NULL from empty text. */
  public static String ofCells(List<String> cells) {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("''");
    cells.forEach(cell -> parts.add("strlen(%1$s), ':', %1$s".formatted(cell)));
    return "CAST(md5_number(concat(%s)) AS UUID)".formatted(parts);
  }

  /** NULL when there is no key or it is wholly empty: such a row is known by its content. */
  public static String ofKey(List<String> cells, StreamInfo stream) {
    return ofKeyParts(keyParts(cells, stream));
  }

  /** A key's cells as they are compared. */
  static List<String> keyParts(List<String> cells, StreamInfo stream) {
    return stream.is(StreamInfo.Trait.TYPED_BY_HAND)
        ? cells.stream().map(TypedText::trimmed).toList()
        : cells;
  }

  static String ofKeyParts(List<String> parts) {
    return parts.isEmpty()
        ? "CAST(NULL AS UUID)"
        : "CASE WHEN coalesce(%s) IS NOT NULL THEN %s END"
            .formatted(String.join(", ", parts), ofCells(parts));
  }
}
