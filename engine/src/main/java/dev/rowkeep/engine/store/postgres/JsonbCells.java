package dev.rowkeep.engine.store.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.JsonNul;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Carries JSON to and from jsonb, which sorts keys, drops spaces and refuses NUL. A cell's text is
 * kept among its row's spellings, and a work area gets that text back as the cell's value.
 */
final class JsonbCells {
  /** The member that has a row's spellings as a string, if one of them has a NUL. */
  static final String EXACT = "_rk_exact";

  private static final String SPELLING = Loading.SPELLING.name();

  /** Numbers that may be beyond what numeric holds. */
  private static final String HUGE =
      "-?[\\d.]+[eE][-+]?0*[1-9]\\d{4,}|-?[\\d.]{1000,}(?:[eE][-+]?\\d+)?";

  private JsonbCells() {}

  /** A work area's query for these slots, in a form that jsonb takes. */
  static String toStore(String query, List<Slot> slots) {
    if (slots.stream().noneMatch(JsonbCells::isJson)) {
      return query;
    }
    return "SELECT %s FROM (%s) AS given(%s)"
        .formatted(
            slots.stream().map(slot -> storable(slot, slots)).collect(joining(", ")),
            query,
            Slot.names(slots));
  }

  /** DuckDB SQL for a JSON slot's value, over PostgreSQL's text of these slots. */
  static String fromStore(Slot slot, List<Slot> slots) {
    String text = Sql.name(slot.name());
    if (slot.equals(Loading.SPELLING)) {
      return """
          CASE WHEN contains(%1$s, '"%2$s":')
            THEN json_merge_patch(%1$s, json_extract_string(%1$s, '/%2$s'), '{"%2$s":null}')
            ELSE TRY_CAST(%1$s AS JSON) END"""
          .formatted(text, EXACT);
    }
    String value = "TRY_CAST(%s AS JSON)".formatted(text);
    return slots.contains(Loading.SPELLING)
        ? "CASE WHEN %s IS NOT NULL THEN coalesce(TRY_CAST(json_extract_string(%s, %s) AS JSON), %s) END"
            .formatted(text, SPELLING, Sql.text("/" + slot.name()), value)
        : value;
  }

  /** Only PostgreSQL can say whether a value is still what its text gives. */
  static Optional<String> altered(WorkArea work, Table table, String rows) {
    List<Slot> cells = cells(table.slots());
    if (cells.isEmpty()) {
      return Optional.empty();
    }
    List<Slot> lent = Stream.concat(Stream.of(Loading.ID), cells.stream()).toList();
    String differs =
        cells.stream()
            .map(
                cell ->
                    "CASE WHEN %s ->> %s IS NOT NULL THEN CAST(stored.%s AS jsonb) <> spelled.%3$s END"
                        .formatted(SPELLING, Sql.text(cell.name()), Sql.name(cell.name())))
            .collect(joining(" OR "));
    return Optional.of(
        work.borrow(
            "SELECT _rk_id FROM %s stored JOIN %s spelled USING (_rk_id) WHERE %s"
                .formatted(
                    table.raw(),
                    work.lend("SELECT %s FROM %s".formatted(Slot.names(lent), rows), lent),
                    differs),
            List.of(Loading.ID)));
  }

  private static boolean isJson(Slot slot) {
    return slot.type().equals("JSON");
  }

  private static List<Slot> cells(List<Slot> slots) {
    return slots.stream().filter(slot -> isJson(slot) && !slot.equals(Loading.SPELLING)).toList();
  }

  private static String storable(Slot slot, List<Slot> slots) {
    if (!isJson(slot)) {
      return Sql.name(slot.name());
    }
    return slot.equals(Loading.SPELLING) ? spellings(cells(slots)) : holdable(text(slot));
  }

  /** Huge numbers become strings. Strings are matched too, so that none is looked into. */
  private static String holdable(String json) {
    return """
        CASE WHEN %2$s OR regexp_matches(%1$s, '%3$s')
          THEN regexp_replace(%4$s, '"((?:[^"\\\\]|\\\\.)*)"|(%3$s)', '"\\1\\2"', 'g') ELSE %1$s END"""
        .formatted(json, JsonNul.isIn(json), HUGE, JsonNul.replaced(json));
  }

  private static String spellings(List<Slot> cells) {
    String given = text(Loading.SPELLING);
    String kept =
        "CASE WHEN %s THEN concat('{\"%s\":', CAST(to_json(%s) AS VARCHAR), ',', %s[2:]) ELSE %3$s END"
            .formatted(JsonNul.isIn(given), EXACT, given, JsonNul.replaced(given));
    if (cells.isEmpty()) {
      return kept;
    }
    // Of two members with one name jsonb keeps the last, so a spelling that is given wins.
    String members =
        cells.stream()
            .map(
                cell ->
                    "%s || CAST(to_json(%s) AS VARCHAR)"
                        .formatted(Sql.text("\"" + cell.name() + "\":"), text(cell)))
            .collect(joining(", "));
    return "nullif(concat('{', concat_ws(',', %s, nullif((%s)[2:-2], '')), '}'), '{}')"
        .formatted(members, kept);
  }

  private static String text(Slot slot) {
    return "CAST(%s AS VARCHAR)".formatted(Sql.name(slot.name()));
  }
}
