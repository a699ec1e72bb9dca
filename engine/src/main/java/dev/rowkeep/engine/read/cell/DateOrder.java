package dev.rowkeep.engine.read.cell;

/** The order of the parts in a date such as 01/02/03. */
public enum DateOrder {
  DMY,
  MDY,
  YMD
}
