package dev.rowkeep.connectors.sheets;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import org.jspecify.annotations.Nullable;

/**
 * A tab of a Google Sheet.
 *
 * @param id its gid, which outlasts renames and moves; null where Google does not tell it
 */
record SheetTab(@Nullable String id, String title) {
  /** For a tab that is gone or in doubt. Its own link settles that. */
  static RowkeepException notFound(String why) {
    return new RowkeepException(
        ErrorCode.STREAM_GONE,
        why,
        "Open the tab that you want, and give its link as the source's address.");
  }
}
