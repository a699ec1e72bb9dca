package dev.rowkeep.engine.read.cell;

/** What stands before a number's fraction. */
public enum DecimalMark {
  POINT,
  COMMA
}
