package dev.rowkeep.engine.output.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.RowsSql;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Table;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A view's rows: as its SQL view gives them, and a page at a time. */
public record ViewRows(WorkArea work, View view, Table table) {
  /** The view's rows in its own order, for a caller to narrow down. */
  public RowsQuery query() {
    String condition = view.filter().rules().isEmpty() ? "" : condition();
    List<TypedColumn> shown = view.readings(table);
    List<TypedColumn> usable =
        Stream.concat(shown.stream(), view.ruleReadings(table).stream()).toList();
    return RowsQuery.EVERY_ROW
        .showing(new RowsQuery.Columns(shown, usable))
        .in(view.orphans() ? RowsQuery.State.ALL : RowsQuery.State.LIVE)
        .sorted(view.sort())
        .with(new RowsQuery.Extra("", condition, List.of()));
  }

  /** The same, with whether each row meets each of the view's highlights. */
  public RowsQuery highlighted() {
    RowsQuery query = query();
    List<String> met =
        view.columns().stream()
            .flatMap(
                shown ->
                    shown.presentation().highlights().stream()
                        .map(each -> each.rule(shown.column())))
            .map(
                rule ->
                    new Filter(Filter.Match.ALL, List.of(rule))
                        .condition(work, view.readings(table)))
            .toList();
    return query.with(new RowsQuery.Extra("", query.extra().condition(), met));
  }

  /** The SQL view's column names, by column number and in order. */
  Map<Integer, String> names() {
    Iterator<String> unique =
        Names.allUnique(view.columns().stream().map(View.Shown::label).toList()).iterator();
    Map<Integer, String> names = new LinkedHashMap<>();
    view.columns().forEach(shown -> names.put(shown.column(), unique.next()));
    return names;
  }

  String definition() {
    Map<Integer, String> names = names();
    String columns =
        view.readings(table).stream()
            .map(
                reading ->
                    reading.typed(work.dialect())
                        + " AS "
                        + Sql.name(requireNonNull(names.get(reading.column().number()))))
            .collect(joining(", "));
    return "SELECT %s %s".formatted(columns, RowsSql.of(work, table, query()).inOrder());
  }

  private String condition() {
    return view.filter().conditionWhereKnown(work, view.ruleReadings(table));
  }
}
