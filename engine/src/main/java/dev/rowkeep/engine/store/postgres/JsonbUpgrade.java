package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.JsonNul;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the json columns of store format 7 into jsonb, as {@link JsonbCells} keeps it. */
final class JsonbUpgrade {
  private static final String SPELLING = Loading.SPELLING.name();

  private final Sql sql;
  private final Table table;

  JsonbUpgrade(Sql sql, Table table) {
    this.sql = sql;
    this.table = table;
  }

  /** Gives a warning for each column that stays json. Syncs can write those too. */
  List<Warning> run() {
    List<String> columns = jsonColumns();
    if (columns.isEmpty()) {
      return List.of();
    }
    sql.run("LOCK TABLE " + table.raw());
    String spellings = SPELLING + "::text";
    sql.run(
        "UPDATE %s SET %s = %s::jsonb || jsonb_build_object('%s', %s) WHERE %s"
            .formatted(
                table.raw(),
                SPELLING,
                JsonNul.replaced(spellings),
                JsonbCells.EXACT,
                spellings,
                JsonNul.isIn(spellings)));
    Reshapes.mark(sql);
    if (columns.size() > 1 && convert(columns).isEmpty()) {
      return List.of();
    }
    List<Warning> warnings = new ArrayList<>();
    for (String column : columns) {
      convert(List.of(column)).ifPresent(why -> warnings.add(stays(column, why)));
    }
    return warnings;
  }

  /** A user may have added columns of their own. */
  private List<String> jsonColumns() {
    return sql
        .list(
            "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND atttypid = 'json'::regtype ORDER BY attnum",
            row -> row.getString(1),
            table.raw())
        .stream()
        .filter(name -> table.slots().stream().anyMatch(slot -> slot.name().equals(name)))
        .toList();
  }

  /** Converts all of them, or none and says why. */
  private Optional<RowkeepException> convert(List<String> columns) {
    List<String> cells = columns.stream().filter(column -> !column.equals(SPELLING)).toList();
    String type =
        columns.contains(SPELLING) || !jsonColumns().contains(SPELLING) ? "jsonb" : "json";
    sql.run("SAVEPOINT converting");
    try {
      Dependents dependents =
          Dependents.ofColumns(
              sql, table.raw(), Stream.concat(cells.stream(), Stream.of(SPELLING)).toList());
      dependents.drop();
      sql.run(
          "ALTER TABLE %s %s ALTER %s TYPE %s USING nullif(%s coalesce(%3$s::jsonb, '{}'), '{}')::%4$s"
              .formatted(
                  table.raw(),
                  cells.stream()
                      .map(c -> "ALTER %1$s TYPE jsonb USING %1$s::jsonb, ".formatted(Sql.name(c)))
                      .collect(joining()),
                  SPELLING,
                  type,
                  cells.stream().map(JsonbUpgrade::spelling).collect(joining())));
      dependents.restore(Map.of());
      return Optional.empty();
    } catch (RowkeepException refused) {
      sql.run("ROLLBACK TO converting");
      return Optional.of(refused);
    }
  }

  private static String spelling(String cell) {
    return "jsonb_strip_nulls(jsonb_build_object(%s, nullif(%2$s::text, %2$s::jsonb::text))) || "
        .formatted(Sql.text(cell), Sql.name(cell));
  }

  private Warning stays(String column, RowkeepException why) {
    String reason =
        why.getCause() == null
            ? why.problem().message() + " " + why.problem().fix()
            : why.problem().message();
    return new Warning(
            Dialect.NOT_UPGRADED,
            "The column %s of raw.%s stays json, so SELECT DISTINCT and @> fail on it (%s). A full comparison makes it jsonb once it holds no NUL and no view stands in the way."
                .formatted(column, table.name(), reason.replaceFirst("\\.$", "")))
        .with(Remedy.to(Remedy.Action.FORCE));
  }
}
