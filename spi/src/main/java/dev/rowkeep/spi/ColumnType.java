package dev.rowkeep.spi;

/** The types that a column can have. */
public enum ColumnType {
  TEXT,
  INTEGER,
  DECIMAL,
  FLOAT,
  BOOLEAN,
  DATE,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  JSON,
  BINARY,
  LINK,
  IMAGE
}
