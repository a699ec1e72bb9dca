package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The part of running a user's query that is the same in every store. */
public final class UserQueries {
  private static final Pattern NUMBER =
      Pattern.compile(
          "u?(tiny|small|big|huge)?int(eger|[248])?|(big)?serial|numeric|decimal\\(.*\\)");

  private UserQueries() {}

  /** Only what JSON has a type for is told apart; all else is passed on as the store prints it. */
  public static Field field(String name, String storeType) {
    String type = storeType.toLowerCase(Locale.ROOT);
    return new Field(
        name,
        switch (type) {
          case "boolean", "bool" -> ColumnType.BOOLEAN;
          case "json", "jsonb" -> ColumnType.JSON;
          case "double", "float", "float4", "float8" -> ColumnType.FLOAT;
          default -> NUMBER.matcher(type).matches() ? ColumnType.DECIMAL : ColumnType.TEXT;
        });
  }

  /** Writes the rows that {@code reader} visits, reading each cell as text, and counts them. */
  public static long copy(
      Consumer<Sql.Visitor> reader, List<Field> fields, Function<List<Field>, RowWriter> output) {
    AtomicLong count = new AtomicLong();
    @Nullable String[] cells = new String[fields.size()];
    RowWriter writer = output.apply(fields);
    reader.accept(
        row -> {
          for (int i = 0; i < cells.length; i++) {
            cells[i] = row.getString(i + 1);
          }
          writer.write(cells);
          count.incrementAndGet();
        });
    // Not closed on failure: a finished-looking file would hide that rows are missing.
    writer.close();
    return count.get();
  }

  /**
   * Works out all the rows of a FROM clause in DuckDB, for {@link #copyAnswer}, and gives their
   * columns. A query whose rows were streamed could not be cancelled between them.
   */
  public static List<Field> answerInDuckDb(Sql sql, String rows) {
    List<Field> fields =
        columnsOf(sql, rows).stream().map(slot -> field(slot.name(), slot.type())).toList();
    sql.run("CREATE TEMP TABLE answer AS SELECT CAST(COLUMNS(*) AS VARCHAR) " + rows);
    return fields;
  }

  /** The names and DuckDB types of the columns of a FROM clause. */
  public static List<Slot> columnsOf(Sql sql, String rows) {
    List<String> types = sql.list("DESCRIBE " + rows, row -> row.getString(2));
    List<Slot> columns = new ArrayList<>();
    // DESCRIBE would name a view's "Price" after the table's price.
    try (Statement statement = sql.jdbc().createStatement();
        ResultSet none =
            statement.executeQuery("SELECT * FROM (SELECT * %s) LIMIT 0".formatted(rows))) {
      for (String type : types) {
        columns.add(new Slot(none.getMetaData().getColumnLabel(columns.size() + 1), type));
      }
    } catch (SQLException e) {
      throw Sql.failure(e);
    }
    return columns;
  }

  public static void copyAnswer(
      Sql sql, List<Field> fields, Function<List<Field>, RowWriter> output) {
    copy(visitor -> sql.each("FROM answer", visitor), fields, output);
  }

  /** Blames the query, not the store, for what the store refuses. */
  public static <T> T run(Supplier<T> query) {
    try {
      return query.get();
    } catch (RowkeepException e) {
      if (e.problem().code() != ErrorCode.STORE) {
        throw e;
      }
      throw new RowkeepException(
          ErrorCode.INVALID_QUERY,
          e.problem().message(),
          "Give one SELECT; 'sql' only reads. Tables are in the raw and views schemas.",
          e);
    }
  }
}
