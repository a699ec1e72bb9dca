package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.MissingInputs;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Action;
import dev.rowkeep.spi.RowkeepException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A template on its table as that is now. Its methods give the store's SQL over a row called
 * "stored" and the state last saved for it, called "seen". No sync writes a state: whether it still
 * holds is always a comparison.
 */
final class BoundTemplate {
  /** The states of the rows that Render N takes. */
  static final Set<RowState> DUE = Set.of(RowState.NOT_CHECKED, RowState.READY);

  private final Template template;
  private final Table table;
  private String filter = "TRUE";
  private boolean filterFails;
  private @Nullable Problem obstacle;

  BoundTemplate(WorkArea work, Template template, Table table) {
    this.template = template;
    this.table = table;
    if (!template.fault().isEmpty()) {
      block(template.fault(), "Correct the file.", editing("file", null));
    }
    template.bindings().forEach(this::inspect);
    try {
      template
          .filter()
          .rules()
          .forEach(rule -> inspect(rule.column(), "its filter uses", editing("where", null)));
      filter = template.filter().condition(work, table);
    } catch (RowkeepException e) {
      filterFails = true;
      block(e.problem().message(), "Change its filter.", editing("where", null));
    }
  }

  static BoundTemplate find(WorkArea work, Sql sql, String name) {
    Template template = TemplateRecords.get(sql, name);
    return new BoundTemplate(
        work, template, TableRecords.find(sql, template.tableId()).orElseThrow());
  }

  Template template() {
    return template;
  }

  Table table() {
    return table;
  }

  /** Why no row can be rendered now. */
  Optional<Problem> obstacle() {
    return Optional.ofNullable(obstacle);
  }

  void requireNoObstacle() {
    if (obstacle != null) {
      throw new RowkeepException(obstacle);
    }
  }

  boolean knowsItsRows() {
    return !filterFails;
  }

  /** Refuses if it cannot tell which rows it is for. */
  void requireFilter() {
    if (filterFails) {
      requireNoObstacle();
    }
  }

  Optional<Column> column(@Nullable Integer number) {
    return table.columns().stream().filter(c -> Objects.equals(c.number(), number)).findAny();
  }

  /** Whether the variable gets a cell as its sheet shows it. One with a type needs the value. */
  boolean isShown(Binding binding) {
    return template.takesDisplays() && binding.type() == null;
  }

  /** Changes with whatever could give an unchanged row another output or verdict. */
  long edition() {
    StringBuilder text =
        new StringBuilder(Json.write(List.of(template.design(), template.bindings())));
    for (Binding binding : template.bindings()) {
      column(binding.column())
          .filter(column -> isShown(binding))
          .map(Column::display)
          .ifPresent(display -> text.append(display.format()));
    }
    return UUID.nameUUIDFromBytes(text.toString().getBytes(StandardCharsets.UTF_8))
        .getLeastSignificantBits();
  }

  String join() {
    return "LEFT " + innerJoin();
  }

  /** Leaves out the rows that were never checked. */
  String innerJoin() {
    return "JOIN (SELECT * FROM rowkeep.row_states WHERE template_id = %d) seen ON seen.row_id = stored._rk_id"
        .formatted(template.id());
  }

  /** Joins the render that a column of "seen" names, if it meets a condition. */
  String joinRender(String alias, String idColumn, String condition) {
    return " LEFT JOIN (SELECT * FROM rowkeep.renders WHERE template_id = %1$d AND %4$s) %2$s ON %2$s.id = seen.%3$s"
        .formatted(template.id(), alias, idColumn, condition);
  }

  String chosen() {
    return "(NOT stored._rk_orphaned AND %s AND NOT %s)".formatted(filter, leftOut());
  }

  /** A hash is also rewritten when columns come or go, but then the row is not marked changed. */
  String same() {
    return """
        coalesce(seen.edition = %d AND (seen.row_hash = stored._rk_hash OR
          (seen.changed_run = stored._rk_changed_run AND seen.changed_at = stored._rk_changed_at)), FALSE)"""
        .formatted(edition());
  }

  /** Why a row is not chosen, as a {@link RowState}; NULL if it is. */
  String exclusion() {
    return "CASE WHEN stored._rk_orphaned THEN 'orphaned' WHEN %s THEN 'left-out' WHEN NOT %s THEN 'filtered-out' END"
        .formatted(leftOut(), filter);
  }

  /** The {@link RowState} of a chosen row. */
  String progress() {
    return "CASE WHEN %s OR seen.state IN ('queued', 'rendering') THEN seen.state ELSE 'not-checked' END"
        .formatted(same());
  }

  String state() {
    return "coalesce(%s, %s)".formatted(exclusion(), progress());
  }

  String chosenIn(Collection<RowState> states) {
    return "%s AND %s IN (%s)"
        .formatted(chosen(), progress(), states.stream().map(RowState::sql).collect(joining(", ")));
  }

  private String leftOut() {
    return "(stored._rk_id IN (SELECT row_id FROM rowkeep.rows_left_out WHERE template_id = %d))"
        .formatted(template.id());
  }

  private void inspect(Binding binding) {
    String variable = Words.quote(binding.variable());
    if (binding.column() != null) {
      inspect(binding.column(), "fills its variable " + variable, remapping(binding));
    } else if (!binding.isMapped() && !binding.hasDefault()) {
      block(
          "No column is mapped to its variable %s.".formatted(variable),
          "Map a column or a constant to it.",
          remapping(binding));
    }
  }

  private void inspect(int number, String use, Remedy remedy) {
    Optional<Column> column = column(number);
    if (column.filter(found -> !found.isMissing()).isEmpty()) {
      block(
          column
              .map(c -> "The source no longer sends the column " + Words.quote(c.name()))
              .map(missing -> "%s, which %s.".formatted(missing, use))
              .orElse("The column that %s is gone.".formatted(use)),
          "Restore the column, or choose another.",
          remedy);
    }
    column
        .flatMap(found -> MissingInputs.of(table, found))
        .ifPresent(
            why -> block(why.message(), "Restore that column, or change the query.", remedy));
  }

  private Remedy remapping(Binding binding) {
    return editing("map", binding.variable() + "=COLUMN");
  }

  private Remedy editing(String choice, @Nullable String value) {
    return Remedy.onTemplate(Action.CHANGE_TEMPLATE, template.name()).and(choice, value);
  }

  private void block(String cause, String fix, Remedy remedy) {
    if (obstacle == null) {
      obstacle =
          new Problem(
                  ErrorCode.TEMPLATE_BLOCKED,
                  "The template %s cannot render. %s"
                      .formatted(Words.quote(template.name()), cause),
                  fix)
              .with(remedy);
    }
  }
}
