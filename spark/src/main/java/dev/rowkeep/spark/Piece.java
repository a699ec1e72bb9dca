package dev.rowkeep.spark;

import java.io.Serializable;

/**
 * Some rows in a Parquet file in the scratch folder.
 *
 * @param views DuckDB statements that make views of the relation "piece"
 */
record Piece(String file, String views) implements Serializable {}
