package dev.rowkeep.engine.read;

/** The kinds of file that Rowkeep reads. */
enum Format {
  CSV,
  JSON,
  JSONL,
  XML,
  WORKBOOK,
  PARQUET
}
