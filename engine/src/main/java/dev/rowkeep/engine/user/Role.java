package dev.rowkeep.engine.user;

/** What a user or a token may do. Each role includes those before it. */
public enum Role {
  /** Reads tables, runs and statuses, and changes nothing. */
  VIEWER,
  ADMIN;

  public boolean includes(Role other) {
    return compareTo(other) >= 0;
  }
}
