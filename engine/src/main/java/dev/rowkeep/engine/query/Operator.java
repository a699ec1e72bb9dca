package dev.rowkeep.engine.query;

/** How a rule holds a cell against its value. */
public enum Operator {
  EQUALS("="),
  NOT_EQUALS("!="),
  CONTAINS("contains"),
  NOT_CONTAINS("does not contain"),
  LESS("<"),
  AT_MOST("<="),
  GREATER(">"),
  AT_LEAST(">="),
  EMPTY("is empty"),
  NOT_EMPTY("is not empty");

  private final String written;

  Operator(String written) {
    this.written = written;
  }

  /** As people type and read it. */
  public String written() {
    return written;
  }

  public boolean takesValue() {
    return this != EMPTY && this != NOT_EMPTY;
  }
}
