package dev.rowkeep.spi;

/** How to read a number or a date whose text allows two readings. */
public enum Notation {
  DECIMAL_POINT,
  DECIMAL_COMMA,
  DAY_FIRST,
  MONTH_FIRST
}
