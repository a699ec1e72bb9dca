package dev.rowkeep.engine.manage.user;

/** What a user or a token may do. */
public enum Role {
  /** Reads tables, runs and statuses, and changes nothing. */
  VIEWER,
  ADMIN
}
