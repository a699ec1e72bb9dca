package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import java.util.StringJoiner;

/** Queries for what a commit adds to the history of rows, as {@link RowWrites#BEFORE_IMAGE}. */
public final class BeforeImages {
  private BeforeImages() {}

  /** {@code rows} has a "change" and the columns of {@link StoredRows#asText}. */
  public static String whole(Table before, String rows) {
    return """
        SELECT %d, %d, change, _rk_id, _rk_position, _rk_orphaned, _rk_occurrence, _rk_added_at,
          _rk_added_run, _rk_changed_at, _rk_changed_run, %s FROM %s"""
        .formatted(before.id(), before.version() + 1, cells(before.columns()), rows);
  }

  /**
   * For changes that leave a row's cells alone.
   *
   * @param rows a query for each row's change, id, position, orphaned flag and occurrence
   */
  public static String withoutCells(Table before, String rows) {
    return "SELECT %d, %d, *, NULL::TIMESTAMPTZ, NULL::BIGINT, NULL::TIMESTAMPTZ, NULL::BIGINT, NULL::VARCHAR FROM (%s)"
        .formatted(before.id(), before.version() + 1, rows);
  }

  /** SQL for a row's texts as one JSON object, by column number. */
  public static String cells(List<Column> columns) {
    return TypedRows.jsonObject(
        columns.stream().map(c -> TypedRows.jsonMember(c.number(), c.textName())).toList());
  }

  /** Rows that have such an object as "cells", with a {@link Column#textName()} in its place. */
  public static String unpacked(String rows, List<Column> columns) {
    StringJoiner paths = new StringJoiner(", ").setEmptyValue("'/0'");
    StringBuilder texts = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      paths.add(Sql.text("/" + columns.get(i).number()));
      texts.append(", cells[%d] AS %s".formatted(i + 1, columns.get(i).textName()));
    }
    return "(SELECT * EXCLUDE (cells)%s FROM (SELECT * REPLACE (json_extract_string(cells, [%s]) AS cells) FROM %s))"
        .formatted(texts, paths, rows);
  }
}
