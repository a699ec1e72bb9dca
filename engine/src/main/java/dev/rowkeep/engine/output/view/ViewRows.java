package dev.rowkeep.engine.output.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.query.GridQuery;
import dev.rowkeep.engine.query.GridReader;
import dev.rowkeep.engine.query.TypedColumn;
import dev.rowkeep.engine.query.export.RowsQuery;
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
  public GridQuery query() {
    String condition = view.filter().rules().isEmpty() ? "" : condition();
    return GridQuery.FIRST_PAGE
        .in(view.orphans() ? RowsQuery.State.ALL : RowsQuery.State.LIVE)
        .sorted(view.sort())
        .with(new GridQuery.Extra("", condition, List.of()));
  }

  /** {@code sql} is the store's side of a snapshot of the work area. */
  public GridReader reader(Sql sql) {
    List<TypedColumn> shown = view.readings(table);
    return new GridReader(
        work, sql, table, shown, Stream.concat(shown.stream(), ruleReadings().stream()).toList());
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
    return "SELECT %s %s".formatted(columns, reader(work.sql()).inOrder(query()));
  }

  private String condition() {
    return view.filter().condition(work, ruleReadings());
  }

  private List<TypedColumn> ruleReadings() {
    return view.ruleFormats().entrySet().stream()
        .map(entry -> new TypedColumn(table.column(entry.getKey()), entry.getValue()))
        .toList();
  }
}
