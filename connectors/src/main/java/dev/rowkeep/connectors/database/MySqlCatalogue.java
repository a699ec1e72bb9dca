package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists what a MySQL or MariaDB user may read, and how to get each type's exact value. */
final class MySqlCatalogue {
  /** Joins between these views are slow, so each is read alone. */
  private static final String TABLES =
      """
      SELECT table_name, table_rows FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_type <> 'SEQUENCE' LIMIT 100000000""";

  private static final String COLUMNS =
      """
      SELECT table_name, column_name, data_type, column_type FROM information_schema.columns
      WHERE table_schema = DATABASE() AND privileges LIKE '%select%'
      ORDER BY ordinal_position LIMIT 100000000""";

  private static final String KEYS =
      """
      SELECT table_name, seq_in_index, column_name FROM information_schema.statistics
      WHERE table_schema = DATABASE() AND index_name = 'PRIMARY' LIMIT 100000000""";

  /** MariaDB keeps JSON as text with such a check. */
  private static final String JSON_CHECKS =
      """
      SELECT table_name, check_clause FROM information_schema.check_constraints
      WHERE constraint_schema = DATABASE() LIMIT 100000000""";

  private MySqlCatalogue() {}

  static List<SourceTable> tables(Connection connection) throws SQLException {
    Set<String> checks = new HashSet<>();
    if (connection.getMetaData().getDatabaseProductName().equals("MariaDB")) {
      Statements.each(connection, JSON_CHECKS, row -> checks.add(table(row) + row.getString(2)));
    }
    Catalogue catalogue = new Catalogue();
    Statements.each(
        connection,
        TABLES,
        row -> catalogue.addTable(table(row), "", row.getString(1), row.getObject(2, Long.class)));
    Statements.each(
        connection,
        COLUMNS,
        row -> {
          String name = row.getString(2);
          boolean json = checks.contains(table(row) + "json_valid(" + quote(name) + ")");
          catalogue.addColumn(
              table(row), column(name, json ? "json" : row.getString(3), row.getString(4)));
        });
    Statements.each(
        connection, KEYS, row -> catalogue.addKeyPart(table(row), row.getInt(2), row.getString(3)));
    return catalogue.tables();
  }

  private static SourceColumn column(String name, String typeName, String fullType) {
    ColumnType type = type(typeName, fullType);
    String sql = quote(name);
    String selected =
        switch (type) {
          // Adding zero turns bits into a number and drops ZEROFILL's padding.
          case INTEGER, DECIMAL -> sql + " + 0";
          // A FLOAT is sent with only six digits, unless it is first made a DOUBLE.
          case FLOAT -> sql + " + 0e0";
          // As text, so that the driver neither shifts a time nor refuses a zero date.
          case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> "CAST(" + sql + " AS CHAR)";
          case TEXT, BOOLEAN, JSON, BINARY, LINK, IMAGE -> sql;
        };
    Cells.Reader reader =
        switch (type) {
          case FLOAT -> typeName.equals("float") ? Cells.FLOAT : Cells.DOUBLE;
          case TIME, TIMESTAMP -> time("");
          case TIMESTAMPTZ -> time("+00");
          case BINARY -> Cells.BYTES;
          case TEXT, INTEGER, DECIMAL, BOOLEAN, DATE, JSON, LINK, IMAGE -> Cells.TEXT;
        };
    boolean ordered = SourceColumn.isOrdered(type) || typeName.matches("(var)?char|.*text");
    return new SourceColumn(new Field(name, type), fullType, sql, selected, reader, ordered);
  }

  private static ColumnType type(String typeName, String fullType) {
    return switch (typeName) {
      case "tinyint", "smallint", "mediumint", "int", "year" -> ColumnType.INTEGER;
      case "bigint" -> fullType.contains("unsigned") ? ColumnType.DECIMAL : ColumnType.INTEGER;
      case "bit" -> fullType.equals("bit(64)") ? ColumnType.DECIMAL : ColumnType.INTEGER;
      case "decimal" -> ColumnType.DECIMAL;
      case "float", "double" -> ColumnType.FLOAT;
      case "date" -> ColumnType.DATE;
      case "time" -> ColumnType.TIME;
      case "datetime" -> ColumnType.TIMESTAMP;
      case "timestamp" -> ColumnType.TIMESTAMPTZ;
      case "json" -> ColumnType.JSON;
      default ->
          typeName.matches(".*(blob|binary|point|linestring|polygon)|geom.*|vector")
              ? ColumnType.BINARY
              : ColumnType.TEXT;
    };
  }

  private static Cells.Reader time(String offset) {
    return (row, column) -> {
      String text = row.getString(column);
      return text == null ? null : Cells.withoutPadding(text) + offset;
    };
  }

  private static String table(ResultSet row) throws SQLException {
    return quote(row.getString(1));
  }

  private static String quote(String name) {
    return Statements.quote(name, "`");
  }
}
