package dev.rowkeep.engine.store.table;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.List;

/** A SQL column with its type as DuckDB names it. */
public record Slot(String name, String type) {
  public static String names(List<Slot> slots) {
    return slots.stream().map(slot -> Sql.name(slot.name())).collect(joining(", "));
  }
}
