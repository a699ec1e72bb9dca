package dev.rowkeep.spi;

/** Why something failed. Scripts rely on {@link #code()}; callers decide by {@link #category()}. */
public enum ErrorCode {
  // What the user asked for.
  INVALID_ARGUMENT(Category.USAGE),
  INVALID_SETTING(Category.USAGE),
  NOT_FOUND(Category.FAILURE),
  ALREADY_EXISTS(Category.FAILURE),
  INVALID_QUERY(Category.FAILURE),
  STREAMS_INCOMPLETE(Category.USAGE),

  // Who asked.
  NOT_SIGNED_IN(Category.FAILURE),
  FORBIDDEN(Category.FAILURE),
  TOO_MANY_REQUESTS(Category.FAILURE),

  // Reaching an origin.
  FILE_UNREADABLE(Category.FAILURE),
  ADDRESS_REFUSED(Category.FAILURE),
  UNREACHABLE(Category.FAILURE),
  CERTIFICATE(Category.FAILURE),
  HTTP_STATUS(Category.FAILURE),
  NOT_SHARED(Category.FAILURE),
  ACCESS_DENIED(Category.FAILURE),
  TIMED_OUT(Category.FAILURE),
  CUT_SHORT(Category.FAILURE),
  TOO_LARGE(Category.FAILURE),
  SECRET_UNAVAILABLE(Category.FAILURE),

  // Reading what it sent.
  EMPTY_REPLY(Category.FAILURE),
  WEB_PAGE(Category.FAILURE),
  BAD_QUOTE(Category.FAILURE),
  BAD_ENCODING(Category.FAILURE),
  BAD_FORMAT(Category.FAILURE),
  STILL_LOADING(Category.FAILURE),

  // Reading a database.
  SOURCE_ERROR(Category.FAILURE),
  STREAM_GONE(Category.FAILURE),
  LOG_NOT_SET_UP(Category.FAILURE),

  // Running another program.
  CONNECTOR_FAILED(Category.FAILURE),

  // Syncing and storing.
  KEY_COLUMN_MISSING(Category.FAILURE),
  CURSOR_COLUMN_MISSING(Category.FAILURE),
  TABLE_CONNECTED(Category.FAILURE),
  DEPENDENT_VIEW(Category.FAILURE),
  NOT_KEPT(Category.FAILURE),
  NOT_HELD(Category.FAILURE),
  NOT_IN_STORE(Category.FAILURE),
  SPARK_FAILED(Category.FAILURE),
  CANCELLED(Category.FAILURE),
  STORE(Category.FAILURE),
  INTERNAL(Category.FAILURE),

  // Rendering.
  TEMPLATE_BLOCKED(Category.FAILURE),
  APPROVAL_NEEDED(Category.USAGE),
  RENDER_FAILED(Category.FAILURE),
  RENDERER_UNAVAILABLE(Category.FAILURE);

  /** Whether the request itself was wrong, or a fair request could not be carried out. */
  public enum Category {
    USAGE,
    FAILURE
  }

  private final Category category;

  ErrorCode(Category category) {
    this.category = category;
  }

  public Category category() {
    return category;
  }

  public String code() {
    return Slugs.of(this);
  }
}
