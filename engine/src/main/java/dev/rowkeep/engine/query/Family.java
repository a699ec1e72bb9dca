package dev.rowkeep.engine.query;

import dev.rowkeep.engine.read.cell.CellFormat;

/** Types whose values can be compared with each other. */
public enum Family {
  NUMBER,
  MOMENT,
  TIME,
  TRUTH,
  TEXT;

  public static Family of(CellFormat format) {
    return switch (format.type()) {
      case INTEGER, DECIMAL, FLOAT -> NUMBER;
      case DATE, TIMESTAMP, TIMESTAMPTZ -> MOMENT;
      case TIME -> TIME;
      case BOOLEAN -> TRUTH;
      case TEXT, LINK, IMAGE, JSON, BINARY -> TEXT;
    };
  }
}
