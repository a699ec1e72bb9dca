package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a Parquet file as declared columns, with cells spelled as {@link Field} says. */
final class ParquetFile {
  private final Sql work;
  private final String rows;
  private final Limits limits;
  private final List<Field> fields = new ArrayList<>();
  private final List<String> cells = new ArrayList<>();

  private ParquetFile(Sql work, Path file, Limits limits) {
    this.work = work;
    this.rows = "read_parquet(%s, hive_partitioning = false)".formatted(Sql.path(file));
    this.limits = limits;
  }

  static Loaded load(Sql work, Path file, Limits limits, TextTable table) {
    try {
      // A page can stand for any number of equal cells, so each cell counts for a byte at least.
      limits.checkUnpacked(
          work.number(
              "SELECT least(sum(greatest(total_uncompressed_size, num_values)), 1e18) FROM parquet_metadata(%s)"
                  .formatted(Sql.path(file))));
      return new ParquetFile(work, file, limits).into(table);
    } catch (RowkeepException e) {
      if (e.problem().code() != ErrorCode.STORE
          || e.problem().message().matches(".*(memory|IO Error).*")) {
        throw e;
      }
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The Parquet file is cut short, damaged or encrypted.",
          "Export or download it again.",
          e);
    }
  }

  private Loaded into(TextTable table) {
    work.each("DESCRIBE FROM " + rows, row -> add(row.getString(1), row.getString(2)));
    limits.checkColumns(fields.size());
    // A dictionary can stand for any number of copies of a long cell.
    String bytes =
        cells.stream().map("coalesce(sum(strlen(%s)), 0)"::formatted).collect(joining(", "));
    limits.checkUnpacked(work.number("SELECT list_sum([%s]) FROM %s".formatted(bytes, rows)));
    return new Loaded(fields, table.loadCells(cells, rows), "Parquet", List.of());
  }

  private void add(String name, String duckDbType) {
    ColumnType type = typeOf(duckDbType);
    String value = Sql.name(name);
    fields.add(new Field(name, type));
    cells.add(
        switch (type) {
          case BINARY -> "'\\x' || lower(hex(%s))".formatted(value);
          case JSON -> "CAST(to_json(%s) AS VARCHAR)".formatted(value);
          default -> "CAST(%s AS VARCHAR)".formatted(value);
        });
  }

  private static ColumnType typeOf(String duckDbType) {
    if (duckDbType.matches("(?s).*]|(STRUCT|MAP|UNION).*|JSON|VARIANT")) {
      return ColumnType.JSON;
    }
    return switch (duckDbType.replaceFirst("\\(.*|_(S|MS|NS)$", "")) {
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" ->
          ColumnType.INTEGER;
      case "UBIGINT", "DECIMAL" -> ColumnType.DECIMAL;
      case "FLOAT", "DOUBLE" -> ColumnType.FLOAT;
      case "BOOLEAN" -> ColumnType.BOOLEAN;
      case "DATE" -> ColumnType.DATE;
      case "TIME" -> ColumnType.TIME;
      case "TIMESTAMP" -> ColumnType.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE" -> ColumnType.TIMESTAMPTZ;
      case "BLOB" -> ColumnType.BINARY;
      default -> ColumnType.TEXT;
    };
  }
}
