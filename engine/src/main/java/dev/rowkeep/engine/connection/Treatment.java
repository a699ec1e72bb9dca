package dev.rowkeep.engine.connection;

/** What becomes of a column's cells on their way into the copy. */
public enum Treatment {
  INCLUDE("included"),
  HASH("hashed"),
  EXCLUDE("excluded");

  private final String done;

  Treatment(String done) {
    this.done = done;
  }

  /** As in "the column is excluded". */
  public String done() {
    return done;
  }
}
