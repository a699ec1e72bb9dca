package dev.rowkeep.connectors.api;

/** How a moment is spelled in the since parameter. */
enum SinceFormat {
  /** In the same form as the cursor's values. */
  AS_CURSOR,
  ISO,
  DATE,
  UNIX,
  UNIX_MS
}
