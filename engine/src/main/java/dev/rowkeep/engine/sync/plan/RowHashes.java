package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.StringJoiner;

/**
 * SQL for the hashes that rows are known by. They are stored, so changing any of this needs a
 * migration; md5 is used because, unlike DuckDB's own hash, it cannot change with a version.
 */
public final class RowHashes {
  /** Unicode's White_Space, and the zero-width spaces that pasting leaves behind. */
  private static final String SPACE = "[\\s\\pZ\\x0B\\x{85}\\x{200B}\\x{FEFF}]";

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
        ? cells.stream().map(RowHashes::trimmed).toList()
        : cells;
  }

  static String ofKeyParts(List<String> parts) {
    return parts.isEmpty()
        ? "CAST(NULL AS UUID)"
        : "CASE WHEN coalesce(%s) IS NOT NULL THEN %s END"
            .formatted(String.join(", ", parts), ofCells(parts));
  }

  private static String trimmed(String cell) {
    // Nearly every key starts and ends with a visible ASCII character, which is quick to see.
    return """
        CASE WHEN unicode(%1$s) BETWEEN 33 AND 126 AND encode(%1$s)[-1:] BETWEEN '!' AND '~' THEN %1$s
        ELSE nullif(regexp_replace(%1$s, '^%2$s+|%2$s+$', '', 'g'), '') END"""
        .formatted(cell, SPACE);
  }
}
