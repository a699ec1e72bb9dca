package dev.rowkeep.engine.output.render;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.sync.plan.RowHashes;
import dev.rowkeep.spi.render.Renderer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Judges rows against a template, set-based, into the work table "checked": each is invalid, ready,
 * or in the state of an earlier render that still stands.
 */
final class Check {
  private static final List<Slot> STATE =
      slots(
          "template_id BIGINT, row_id BIGINT, row_hash UUID, changed_at TIMESTAMPTZ, changed_run BIGINT, edition BIGINT, state VARCHAR, reason VARCHAR, batch_id BIGINT, render_id BIGINT, made_id BIGINT");
  private static final List<Slot> RENDER =
      slots(
          "template_id BIGINT, id BIGINT, row_id BIGINT, batch_id BIGINT, first_id BIGINT, inputs UUID, variables VARCHAR, note VARCHAR, state VARCHAR");
  private static final List<Slot> EARLIER =
      slots(
          "_rk_render BIGINT, _rk_made BIGINT, _rk_made_inputs UUID, _rk_made_state VARCHAR, _rk_last_inputs UUID, _rk_first BIGINT, _rk_note VARCHAR");

  /** Rows are joined to their renders so many at a time, which the default memory limit allows. */
  private static final long SLICE = 100_000;

  private static final long ROWS_THAT_UPSET_PLANS = 1000;

  private final WorkArea work;
  private final BoundTemplate bound;
  private final long templateId;
  private Estimate estimate;

  /** One row's variables, and why it is invalid, or empty. */
  record Verdict(String variables, String reason, boolean stands) {}

  /**
   * Call it within a snapshot.
   *
   * @param mostRows a bound on the rows that meet the condition
   * @param standing the states of an earlier render with the same inputs that spare a new one
   */
  Check(
      WorkArea work, BoundTemplate bound, String condition, long mostRows, Set<RowState> standing) {
    this.work = work;
    this.bound = bound;
    this.templateId = bound.template().id();
    String stands = standing.stream().map(state -> ", " + state.sql()).collect(joining());
    long ids = bound.table().tally().nextRowId();
    long slices = Math.min(mostRows, bound.table().tally().live()) / SLICE + 1;
    long width = ids / slices + 1;
    for (long from = 0; from < ids; from += width) {
      work.sql()
          .run(
              """
            %s
            SELECT *, CASE WHEN reason <> '' THEN 'invalid'
                WHEN inputs = _rk_made_inputs AND _rk_made_state IN (''%s) THEN _rk_made_state
                ELSE 'ready' END AS verdict
            FROM (%s)"""
                  .formatted(
                      from == 0 ? "CREATE OR REPLACE TEMP TABLE checked AS" : "INSERT INTO checked",
                      stands,
                      judged(condition, " BETWEEN %d AND %d".formatted(from, from + width - 1))));
    }
    estimate = count();
  }

  /** Also makes those rows invalid whose text the renderer cannot draw. */
  Check heeding(Renderers renderers) {
    renderers.textCheck(bound.template()).ifPresent(this::screen);
    return this;
  }

  private void screen(Renderer.TextCheck check) {
    List<List<Object>> refused = new ArrayList<>();
    work.sql()
        .each(
            "SELECT _rk_id, variables FROM checked WHERE verdict = 'ready' AND strlen(variables) > length(variables)",
            row -> {
              long id = row.getLong(1);
              check
                  .objection(RowJob.parse(row.getString(2)))
                  .ifPresent(why -> refused.add(List.of(id, why)));
            });
    work.sql()
        .runOnRows(
            "UPDATE checked SET verdict = 'invalid', reason = why FROM (VALUES %s) refused(id, why) WHERE _rk_id = id"
                ::formatted,
            refused);
    estimate = count();
  }

  private Estimate count() {
    return work.sql()
        .first(
            "SELECT count_if(verdict = 'ready'), count_if(verdict IN ('done', 'expired')),"
                + " count_if(verdict = 'invalid') FROM checked",
            row -> new Estimate(row.getLong(1), row.getLong(2), row.getLong(3)))
        .orElseThrow();
  }

  Estimate estimate() {
    return estimate;
  }

  Optional<Verdict> first() {
    return work.sql()
        .first(
            "SELECT variables, reason, verdict IN ('done', 'expired') FROM checked LIMIT 1",
            row -> new Verdict(row.getString(1), row.getString(2), row.getBoolean(3)));
  }

  /** Marks the rows Ready or Invalid, within a commit. */
  void save(Sql sql) {
    saveStates(
        sql, "if(verdict = 'invalid', verdict, 'ready'), reason, NULL, _rk_render", "checked");
  }

  /** Queues the ready rows in the table's order, and lets the other renders stand. */
  void queue(Sql sql, long batch) {
    long last = sql.number("SELECT last_render FROM rowkeep.templates WHERE id = ?", templateId);
    sql.run(
        "UPDATE rowkeep.templates SET last_render = ? WHERE id = ?",
        last + estimate.toMake(),
        templateId);
    // Apart from "checked", so that the variables are not sorted along.
    String numbered =
        """
        checked LEFT JOIN (SELECT _rk_id, %d + row_number() OVER (ORDER BY _rk_position, _rk_id) AS id
          FROM checked WHERE verdict = 'ready') USING (_rk_id)"""
            .formatted(last);
    saveStates(
        sql,
        "if(id IS NULL, verdict, 'queued'), reason, if(id IS NULL, NULL, %d), coalesce(id, _rk_render)"
            .formatted(batch),
        numbered);
    work.insert(
        "rowkeep.renders",
        """
        SELECT %d, id, _rk_id, %d, if(inputs = _rk_last_inputs, _rk_first, id), inputs, variables,
          if(inputs = _rk_last_inputs, _rk_note, ''), 'queued'
        FROM %s WHERE id IS NOT NULL"""
            .formatted(templateId, batch, numbered),
        RENDER);
    if (estimate.toMake() > ROWS_THAT_UPSET_PLANS) {
      work.dialect().noteGrowth(sql, "rowkeep.renders", "template_id, id, batch_id");
      work.dialect()
          .noteGrowth(sql, "rowkeep.row_states", "template_id, row_id, render_id, batch_id");
    }
  }

  private void saveStates(Sql sql, String outcome, String rows) {
    sql.run(
        "DELETE FROM rowkeep.row_states WHERE template_id = %d AND row_id IN (SELECT _rk_id FROM %s ids)"
            .formatted(templateId, work.lend("SELECT _rk_id FROM checked", List.of(Loading.ID))));
    work.insert(
        "rowkeep.row_states",
        "SELECT %d, _rk_id, _rk_hash, _rk_changed_at, _rk_changed_run, %d, %s, _rk_made FROM %s"
            .formatted(templateId, bound.edition(), outcome, rows),
        STATE);
  }

  private String judged(String condition, String idRange) {
    List<Slot> kept =
        new ArrayList<>(
            List.of(
                Loading.ID,
                Loading.POSITION,
                Loading.HASH,
                Loading.CHANGED_AT,
                Loading.CHANGED_RUN));
    Set<Slot> fetched = new LinkedHashSet<>(kept);
    fetched.add(Loading.SPELLING);
    kept.addAll(EARLIER);
    StringJoiner texts = new StringJoiner(", ").add(Slot.names(kept));
    StringJoiner members = new StringJoiner(", ");
    StringJoiner reasons = new StringJoiner(" ", "CASE ", " ELSE '' END").setEmptyValue("''");
    Map<String, String> byVariable = new TreeMap<>();
    for (Binding binding : bound.template().bindings()) {
      if (binding.isMapped()) {
        String text = "v" + byVariable.size();
        Optional<Column> column = bound.column(binding.column());
        column.ifPresent(found -> fetched.add(found.slot()));
        String value =
            column
                .map(bound.isShown(binding) ? Column::shownSql : Column::spelledSql)
                .orElseGet(() -> Sql.text("" + binding.constant()));
        String spelled = "coalesce(CAST(%s AS VARCHAR), '')".formatted(value);
        texts.add(spelled + " AS " + text);
        column.ifPresent(found -> reasons.add(objections(binding, found, text)));
        String given = text;
        if (binding.type() != null) {
          TypedValue typed = new TypedValue(binding.type());
          texts.add("%s AS %s_json".formatted(typed.json(column, spelled), text));
          reasons.add(typed.objection(binding.variable(), text, text + "_json"));
          given = "coalesce(%1$s_json, %1$s)".formatted(text);
        }
        members.add(Sql.text(binding.variable()) + ", " + given);
        byVariable.put(binding.variable(), given);
      }
    }
    List<String> hashed = new ArrayList<>(List.of(Sql.text(bound.template().design())));
    byVariable.forEach((variable, text) -> Collections.addAll(hashed, Sql.text(variable), text));
    return "SELECT %s, %s AS inputs, CAST(json_object(%s) AS VARCHAR) AS variables, %s AS reason FROM (SELECT %s FROM %s)"
        .formatted(
            Slot.names(kept),
            RowHashes.ofCells(hashed),
            members,
            reasons,
            texts,
            borrow(fetched, condition, idRange));
  }

  private String borrow(Set<Slot> fetched, String condition, String idRange) {
    return work.borrow(
        """
        SELECT %s, seen.render_id, seen.made_id, made.inputs AS made_inputs, made.state AS made_state,
          tried.inputs, tried.first_id, tried.note
        FROM %s stored %s WHERE stored._rk_id %s AND %s"""
            .formatted(
                fetched.stream().map(s -> "stored." + Sql.name(s.name())).collect(joining(", ")),
                bound.table().raw(),
                bound.join()
                    + bound.joinRender("made", "made_id", "row_id" + idRange)
                    + bound.joinRender(
                        "tried",
                        "render_id",
                        "state IN ('failed', 'cancelled') AND row_id" + idRange),
                idRange,
                condition),
        Stream.concat(fetched.stream(), EARLIER.stream()).toList());
  }

  private static String objections(Binding binding, Column column, String text) {
    String name = Words.quote(column.name());
    String error =
        "WHEN %s THEN concat(%s, trim(%s), '.')"
            .formatted(SpreadsheetErrors.test(text), Sql.text(name + " holds the error "), text);
    String empty =
        " WHEN regexp_full_match(%s, '[\\s\\pZ]*') THEN %s"
            .formatted(
                text,
                Sql.text(
                    "%s is empty, and the variable %s needs a value."
                        .formatted(name, Words.quote(binding.variable()))));
    return binding.required() ? error + empty : error;
  }

  private static List<Slot> slots(String definitions) {
    return Stream.of(definitions.split(", "))
        .map(definition -> definition.split(" "))
        .map(words -> new Slot(words[0], words[1]))
        .toList();
  }

  /** The rows whose latest output is what they would get now. */
  List<Long> upToDate() {
    return work.sql()
        .list("SELECT _rk_id FROM checked WHERE verdict = 'done'", row -> row.getLong(1));
  }
}
