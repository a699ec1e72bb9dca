package dev.rowkeep.engine.cell;

/** What stands before a number's fraction. */
public enum DecimalMark {
  POINT,
  COMMA
}
