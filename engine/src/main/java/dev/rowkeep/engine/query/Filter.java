package dev.rowkeep.engine.query;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Dialect;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import java.util.function.Function;

/**
 * Rules that choose rows. They know columns by number, so a saved filter survives a rename. With no
 * rules, every row is chosen.
 */
public record Filter(Match match, List<Rule> rules) {
  public static final Filter NONE = new Filter(Match.ALL, List.of());

  /** What conditions call the table: {@code FROM raw.x stored}. */
  public static final String ROW = "stored";

  /** How many of the rules a row must meet. */
  public enum Match {
    ALL,
    ANY
  }

  /** One test of one column. {@code value} is as the user typed it, or empty if none is needed. */
  public record Rule(int column, Operator operator, String value) {}

  /** With the rules on one column turned to another. */
  public Filter merging(int gone, int survivor) {
    return new Filter(
        match,
        rules.stream()
            .map(r -> r.column() == gone ? new Rule(survivor, r.operator(), r.value()) : r)
            .toList());
  }

  /**
   * A condition in the store's SQL, never NULL, over a row of the table called {@link #ROW}. It
   * refuses a comparison with a value that the column's type cannot hold.
   */
  public String condition(WorkArea work, Table table) {
    return condition(work, TypedColumn.of(table.columns()));
  }

  /** Like the other, for columns that are read under formats of the caller's choice. */
  public String condition(WorkArea work, List<TypedColumn> columns) {
    return condition(work.sql(), work.dialect(), columns);
  }

  /**
   * Like the other, but a rule on a column that no longer arrives is met by no row that has come or
   * changed since: its cell there is absent or stale.
   */
  public String conditionWhereKnown(WorkArea work, List<TypedColumn> columns) {
    return joined(
        rule -> {
          TypedColumn column = TypedColumn.find(columns, rule.column());
          String met = new RuleSql(work.sql(), work.dialect(), column).of(rule);
          Column.Absence absence = column.column().absence();
          return absence == null
              ? met
              : "(%s AND %s.%s < TIMESTAMPTZ %s)"
                  .formatted(met, ROW, Loading.CHANGED_AT.name(), Sql.text(absence.since()));
        });
  }

  String condition(Sql work, Dialect dialect, List<TypedColumn> columns) {
    return joined(
        rule -> new RuleSql(work, dialect, TypedColumn.find(columns, rule.column())).of(rule));
  }

  private String joined(Function<Rule, String> test) {
    return rules.isEmpty()
        ? "TRUE"
        : rules.stream()
            .map(test)
            .collect(joining(match == Match.ALL ? " AND " : " OR ", "(", ")"));
  }
}
