package dev.rowkeep.engine.manage.combine;

import static dev.rowkeep.engine.manage.combine.OfferedTable.sql;
import static dev.rowkeep.engine.manage.combine.RowsSoFar.PLACE;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.combine.StepReport.Note;
import dev.rowkeep.engine.manage.combine.StepReport.Part;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.engine.store.table.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Puts one table's rows below the others, lining up the columns by their names. */
final class StackSql {
  private final RowsSoFar rows;
  private final OfferedTable other;
  private final List<Slot> columns = new ArrayList<>();
  private final StringJoiner above = new StringJoiner(", ");
  private final StringJoiner below = new StringJoiner(", ");
  private final List<String> onlyAbove = new ArrayList<>();
  private final List<String> onlyBelow = new ArrayList<>();
  private final List<String> madeText = new ArrayList<>();
  private String label;

  /** {@code title} is that of the table which the first rows came from. */
  StackSql(RowsSoFar rows, String title, OfferedTable other, boolean labelled) {
    this.rows = rows;
    this.other = other;
    label = rows.label();
    rows.columns().forEach(this::lineUp);
    for (Slot column : other.columns()) {
      if (!rows.has(column.name())) {
        onlyBelow.add(column.name());
        columns.add(column);
        below.add(sql(column.name()));
      }
    }
    if (labelled && label.isEmpty()) {
      label = Names.unique("From table", name -> RowsSoFar.find(columns, name).isPresent());
      add(new Slot(label, "VARCHAR"), Sql.text(title), Sql.text(other.title()));
    }
  }

  private void lineUp(Slot column) {
    String mine = sql(column.name());
    Slot twin = RowsSoFar.find(other.columns(), column.name()).orElse(null);
    if (twin == null && column.name().equals(label)) {
      add(column, mine, Sql.text(other.title()));
    } else if (twin == null) {
      onlyAbove.add(column.name());
      columns.add(column);
      above.add(mine);
    } else if (RowsSoFar.areAlike(column, twin)) {
      add(column, mine, sql(twin.name()));
    } else {
      madeText.add(column.name());
      add(
          new Slot(column.name(), "VARCHAR"),
          RowsSoFar.asText(column, mine),
          RowsSoFar.asText(twin, sql(twin.name())));
    }
  }

  private void add(Slot column, String cellAbove, String cellBelow) {
    String name = sql(column.name());
    columns.add(column);
    above.add(cellAbove.equals(name) ? name : cellAbove + " AS " + name);
    below.add(cellBelow.equals(name) ? name : cellBelow + " AS " + name);
  }

  RowsSoFar after() {
    String select =
        """
        SELECT %1$s, %2$s
        FROM %3$s
        UNION ALL BY NAME
        SELECT %4$s,
          %5$s + (SELECT coalesce(max(%2$s), 0) FROM %3$s) AS %2$s
        FROM %6$s"""
            .formatted(above, PLACE, rows.name(), below, RowsSoFar.NUMBERING, other.sql());
    boolean joinsKey = !rows.key().isEmpty() && !label.equals(rows.label());
    return new RowsSoFar(
        RowsSoFar.plus(rows.selects(), List.of(select)),
        columns,
        joinsKey ? RowsSoFar.plus(rows.key(), List.of(label)) : rows.key(),
        label);
  }

  List<Note> notes(long added) {
    String title = Words.quote(other.title());
    List<Note> notes = new ArrayList<>();
    notes.add(
        new Note(
            Part.RESULT,
            "%s added, with %s in common."
                .formatted(
                    Words.count(added, "row"),
                    Words.count(other.columns().size() - onlyBelow.size(), "column"))));
    note(notes, onlyAbove, "Empty in the rows of " + title);
    note(notes, onlyBelow, "Filled only in the rows of " + title);
    note(notes, madeText, "Kept as text, since the two types differ");
    return notes;
  }

  private static void note(List<Note> notes, List<String> names, String what) {
    if (!names.isEmpty()) {
      notes.add(new Note(Part.GAPS, what + ": " + Words.quoteAll(names) + "."));
    }
  }
}
