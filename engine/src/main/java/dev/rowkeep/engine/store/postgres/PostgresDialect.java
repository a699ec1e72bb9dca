package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.JsonNul;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.cell.CellFormat;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.HistoryView;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Changes PostgreSQL tables in ways that their other users do not notice. */
final class PostgresDialect implements Dialect {
  /** A table has 1,600 places for columns, and a dropped column never gives its place back. */
  private static final int PLACES = 1600;

  private static final int PLACES_TO_SPEND = 200;

  private static final int FEWEST_ROWS_ANEW = 2000;

  @Override
  public String type(String duckDbType) {
    return switch (duckDbType) {
      case "VARCHAR" -> "text";
      case "DOUBLE" -> "double precision";
      case "BLOB" -> "bytea";
      case "JSON" -> "jsonb";
      // Without a scale, a price that gains a digit needs no change of type.
      default -> duckDbType.startsWith("DECIMAL") ? "numeric" : duckDbType;
    };
  }

  @Override
  public List<Slot> slots(Sql sql, String schema, String table, Predicate<String> wanted) {
    return PostgresSlots.of(sql, schema, table, wanted);
  }

  @Override
  public void noteGrowth(Sql sql, String table, String columns) {
    sql.run("ANALYZE %s (%s)".formatted(table, columns));
  }

  @Override
  public boolean holdsNul() {
    return false;
  }

  @Override
  public String withoutAccents(String textSql) {
    String bare =
        "regexp_replace(normalize(%s, NFD), '[\u0300-\u036f]', '', 'g')".formatted(textSql);
    return "CASE WHEN octet_length(%1$s) = length(%1$s) THEN %1$s ELSE %2$s END"
        .formatted(textSql, Dialect.withoutStrokes(bare));
  }

  @Override
  public String lower(String textSql, String comparedWith) {
    // In a database made with the C locale, lower() knows only A to Z.
    int[] capitals =
        comparedWith
            .codePoints()
            .map(Character::toUpperCase)
            .filter(letter -> letter > 127 && Character.isUpperCase(letter))
            .distinct()
            .toArray();
    int[] small = Arrays.stream(capitals).map(Character::toLowerCase).toArray();
    return capitals.length == 0
        ? "lower(%s)".formatted(textSql)
        : "lower(translate(%s, '%s', '%s'))"
            .formatted(
                textSql,
                new String(capitals, 0, capitals.length),
                new String(small, 0, small.length));
  }

  @Override
  public String contains(String textSql, String sought) {
    return "strpos(%s, %s) > 0".formatted(lower(textSql, sought), lower(literal(sought), sought));
  }

  /** One match over all is quicker than one for each. No pattern spans their separator. */
  @Override
  public String anyMatches(List<String> textsSql, String pattern, String plain) {
    return "array_to_string(ARRAY[%s], chr(31)) ~ %s"
        .formatted(String.join(", ", textsSql), literal(pattern));
  }

  @Override
  public String member(String jsonSql, String name) {
    // One escaped NUL anywhere in the object would fail the query.
    return "(CAST(%s AS json) ->> %s)"
        .formatted(JsonNul.replaced("CAST(%s AS text)".formatted(jsonSql)), Sql.text(name));
  }

  @Override
  public String spelling(String spellingsSql, String name) {
    return "(%s ->> %s)".formatted(spellingsSql, Sql.text(name));
  }

  @Override
  public Optional<String> alteredUnseen(WorkArea work, Table table, String rows) {
    return JsonbCells.altered(work, table, rows);
  }

  @Override
  public List<Warning> upgrade(Sql sql, Table table) {
    List<Warning> left = new JsonbUpgrade(sql, table).run();
    // The rows of a table may be in Iceberg.
    if (sql.number("SELECT count(to_regclass(%s))".formatted(Sql.text(table.raw()))) > 0) {
      index(sql, table);
    }
    return left;
  }

  @Override
  public String print(CellFormat format, String valueSql) {
    return PostgresPrinting.print(format, valueSql);
  }

  @Override
  public String readMoment(CellFormat format, String textSql) {
    return PostgresPrinting.readMoment(format, textSql);
  }

  /**
   * ALTER TYPE rewrites the table, which then looks empty to an older snapshot. So columns are
   * dropped and added while the table has places to spare.
   */
  @Override
  public void retype(
      Sql sql, Table table, List<Slot> columns, Map<String, String> ownViews, Runnable writeRows) {
    List<String> names = columns.stream().map(Slot::name).toList();
    Dependents dependents = Dependents.ofColumns(sql, table.raw(), names);
    dependents.drop();
    String change =
        canSpare(sql, table, columns.size())
            ? "DROP %1$s, ADD %1$s %2$s"
            : "ALTER %1$s DROP DEFAULT, ALTER %1$s DROP NOT NULL, ALTER %1$s TYPE %2$s USING NULL";
    sql.run(
        "ALTER TABLE %s %s"
            .formatted(
                table.raw(),
                columns.stream()
                    .map(column -> change.formatted(Sql.name(column.name()), type(column.type())))
                    .collect(joining(", "))));
    writeRows.run();
    Reshapes.mark(sql);
    dependents.restore(ownViews);
  }

  private static boolean canSpare(Sql sql, Table table, int places) {
    long spent =
        sql.number(
            "SELECT count(*) FROM pg_attribute WHERE attisdropped AND attrelid = %s::regclass"
                .formatted(Sql.text(table.raw())));
    return spent + places <= Math.min(PLACES_TO_SPEND, (PLACES - table.slots().size()) / 3);
  }

  /**
   * Only if nobody can tell: users' foreign keys, triggers, rules and subscribers must see an edit,
   * and their own columns must keep their cells.
   */
  @Override
  public boolean mayWriteAnew(Sql sql, Table table, long rows) {
    return rows >= FEWEST_ROWS_ANEW
        && sql.number(
                """
        SELECT count(*) FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
        WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped
          AND NOT (relhastriggers OR relhasrules OR relrowsecurity OR relhassubclass)
          AND NOT EXISTS (SELECT FROM pg_publication_tables WHERE schemaname = 'raw' AND tablename = relname)"""
                    .formatted(Sql.text(table.raw())))
            == table.slots().size();
  }

  @Override
  public void delete(WorkArea work, Sql sql, Table table, String rows) {
    sql.run(
        "DELETE FROM %s WHERE _rk_id IN (SELECT _rk_id FROM %s)"
            .formatted(table.raw(), work.lend(rows, List.of(Loading.ID))));
  }

  @Override
  public void drop(Sql sql, Table table, List<String> columns) {
    Dependents dependents = Dependents.ofColumns(sql, table.raw(), columns);
    dependents.drop();
    columns.forEach(
        column -> sql.run("ALTER TABLE %s DROP %s".formatted(table.raw(), Sql.name(column))));
    dependents.restoreViews(Map.of());
    Reshapes.mark(sql);
  }

  @Override
  public String lookUp(String query, String columns, String pairs) {
    // OFFSET keeps the planner from making it a join, for which it would scan the table.
    return "SELECT found.* FROM (%s) sought(one, other), LATERAL (%s AND (%s) = (sought.one, sought.other) OFFSET 0) found"
        .formatted(pairs, query, columns);
  }

  @Override
  public void indexRecords(Sql sql) {
    sql.run("CREATE INDEX IF NOT EXISTS commits ON rowkeep.table_history (table_id, version)");
    sql.run("DROP INDEX IF EXISTS rowkeep.images_by_version, rowkeep.images_by_row");
    sql.run(
        "CREATE INDEX IF NOT EXISTS images_of_commit ON rowkeep.row_history (table_id, version, _rk_id)");
    sql.run(
        "CREATE INDEX IF NOT EXISTS images_of_row ON rowkeep.row_history (table_id, _rk_id, version)");
    sql.run(
        "CREATE INDEX IF NOT EXISTS deleted_rows ON rowkeep.row_history (table_id, _rk_id) WHERE change = 'deleted'");
    sql.run("CREATE INDEX IF NOT EXISTS moves ON rowkeep.row_moves (table_id, version)");
    sql.run("CREATE INDEX IF NOT EXISTS states_by_row ON rowkeep.row_states (template_id, row_id)");
    sql.run(
        "CREATE INDEX IF NOT EXISTS states_by_render ON rowkeep.row_states (template_id, render_id)");
    sql.run("CREATE INDEX IF NOT EXISTS renders_by_id ON rowkeep.renders (template_id, id)");
    sql.run("CREATE INDEX IF NOT EXISTS renders_by_row ON rowkeep.renders (template_id, row_id)");
    sql.run("CREATE INDEX IF NOT EXISTS connections_by_name ON rowkeep.connections (lower(name))");
    sql.run("CREATE INDEX IF NOT EXISTS streams_by_connection ON rowkeep.streams (connection_id)");
    sql.run("CREATE INDEX IF NOT EXISTS runs_by_connection ON rowkeep.runs (connection_id, id)");
    sql.run(
        "CREATE INDEX IF NOT EXISTS results_by_stream ON rowkeep.stream_results (stream_id, run_id)");
    sql.run("CREATE INDEX IF NOT EXISTS logs_by_connection ON rowkeep.run_logs (connection_id)");
    sql.run("CREATE INDEX IF NOT EXISTS schedules_by_time ON rowkeep.schedules (due_at)");
  }

  @Override
  public void index(Sql sql, Table table) {
    sql.run(
        "CREATE UNIQUE INDEX IF NOT EXISTS _rk_%d_id ON %s (_rk_id)"
            .formatted(table.id(), table.raw()));
    // Of all rows, it would cost a sync that moves them more than the move does.
    sql.run(
        "CREATE INDEX IF NOT EXISTS _rk_%d_top ON %s (_rk_position, _rk_id) WHERE %s"
            .formatted(table.id(), table.raw(), Loading.AT_THE_TOP));
    if (table.identity().mode().needsCursor() || table.identity().mode() == Mode.LOG) {
      sql.run(
          "CREATE INDEX IF NOT EXISTS _rk_%d_identity ON %s (%s)"
              .formatted(table.id(), table.raw(), Loading.IDENTITY));
    }
  }

  @Override
  public void defineView(Sql sql, String view, String query, Map<String, String> renamed) {
    renamed.forEach(
        (from, to) ->
            sql.run(
                "ALTER TABLE IF EXISTS %s RENAME %s TO %s"
                    .formatted(view, Sql.name(from), Sql.name(to))));
    sql.run("SAVEPOINT replacing");
    try {
      sql.run("CREATE OR REPLACE VIEW %s AS %s".formatted(view, query));
    } catch (RowkeepException moreThanAddedColumns) {
      sql.run("ROLLBACK TO replacing");
      Dependents dependents = Dependents.ofView(sql, view);
      dependents.drop();
      dependents.restore(Map.of(view, query));
    }
  }

  @Override
  public List<String> viewsOver(Sql sql, Table table) {
    return Dependents.viewsOver(sql, table.raw()).stream()
        .filter(view -> !view.equals(table.view()) && !view.equals(HistoryView.name(table)))
        .toList();
  }

  @Override
  public List<String> viewsOver(Sql sql, String view) {
    return Dependents.viewsOver(sql, "views." + Sql.name(view));
  }
}
