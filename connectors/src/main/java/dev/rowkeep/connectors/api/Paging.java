package dev.rowkeep.connectors.api;

/** How an API leads from one page to the next. */
enum Paging {
  /** The first reply is everything. */
  NONE,
  /** The Link header names the next address. */
  LINK,
  /** A field holds the next address. */
  NEXT_URL,
  /** A field holds a token to send back. */
  TOKEN,
  /** A field of the page's last record is sent back. */
  LAST_RECORD,
  PAGE,
  OFFSET
}
