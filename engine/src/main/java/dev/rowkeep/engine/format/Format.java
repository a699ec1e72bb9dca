package dev.rowkeep.engine.format;

/** The kinds of file that Rowkeep reads. */
enum Format {
  CSV,
  JSON,
  JSONL,
  XLSX,
  PARQUET
}
